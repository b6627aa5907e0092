/** The size of a terminal that was given none, which is also what programs assume. */
export const DEFAULT_SIZE = { cols: 80, rows: 24 };

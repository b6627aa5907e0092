/** The last sentence of an error about a program. The test kit looks for these words, so as not to print a screen twice. */
export const screenShows = ({ lines }: { lines: string[] }): string =>
  `The screen shows:\n${lines.join("\n").trimEnd()}`;

/** The words that stand in for output that the history no longer holds. */
export const gapNotice = ({ from, to }: { from: number; to: number }): string =>
  `[${to - from} bytes of output are no longer stored]`;

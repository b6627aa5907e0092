/** The longest line that a terminal holds on Linux, which the far side most likely runs. Nothing there can be asked. */
export const REMOTE_LINE_LIMIT = 4096;

/** Gives xterm's `windowsPty` option. When ConPTY grows it adds empty rows, where Unix brings back the scrollback. */
export function windowsPtyOf(buildNumber: number | null | undefined): { backend?: "conpty"; buildNumber?: number } {
  return buildNumber ? { backend: "conpty", buildNumber } : {};
}

/** xterm's `windowsPty`. ConPTY adds empty rows when it grows, where a Unix terminal brings back the scrollback. */
export function windowsPtyOf(buildNumber: number | null | undefined): { backend?: "conpty"; buildNumber?: number } {
  return buildNumber ? { backend: "conpty", buildNumber } : {};
}

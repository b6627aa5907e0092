/** Where the page, showing its own token, gets those of its frame. */
export const FRAME_TOKENS_PATH = "/frame-tokens";

/** The example extension's tokens: one whose grant has `terminal.session`, and one whose grant lacks it. */
export interface FrameTokens {
  granted: string;
  ungranted: string;
}

/** The apps that the page and its frame are. */
export const DASHBOARD_APP = "pstdio-dashboard";
export const EXAMPLE_APP = "pstdio-example";

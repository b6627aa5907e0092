import type { Modes, Screen, SessionState } from "@pstdio/contract";
import type { KeyModes } from "@pstdio/terminal-rules/screen";
import type { Terminal } from "@xterm/headless";
import type { InputPlace } from "./input-place.ts";
import type { ShownMenu } from "./menus/menu.ts";
import type { Report } from "./status-reports.ts";
import type { HiddenState } from "./xterm/internals.ts";

/** What a screen shows. */
export interface Shown {
  screen: Screen;
  /** The screen's text, with wrapped rows joined. */
  text: string;
  /** How many rows have scrolled off it in all. */
  scrolledRows: number;
}

/** All that the driver needs to know of a screen, at one point in the output. */
export interface ScreenSummary extends Shown {
  /** The cursor's line up to the cursor, or `undefined` if the cursor is hidden. */
  beforeCursor: string | undefined;
  /** The rest of the cursor's row. */
  afterCursor: string;
  /** The end of the screen's text up to the cursor, whether or not that is shown. */
  upToCursor: string;
  /** Whether the cursor follows a line of inverse text, as a pager's does. */
  isAfterStatusLine: boolean;
  /** Whether the question that is being asked is for a password or the like. */
  asksForSecret: boolean;
  isAlternate: boolean;
  title: string;
  report: Report | undefined;
  notification: SessionState["notification"];
  /** Whether the program has shown a hint or reported work at any time since the last Enter. */
  hasWorked: boolean;
  menu: ShownMenu | null;
  place: InputPlace | undefined;
  /** Whether the program draws an interface of its own: on the alternate screen, or with the cursor hidden. */
  isInterface: boolean;
  /** Whether the program has said that it is in the middle of a frame. */
  isSynchronizing: boolean;
  hasBracketedPaste: boolean;
}

/** The modes that decide the bytes of a key, a paste or a click. */
export interface ScreenModes extends Modes {
  keys: KeyModes;
  mouse: { tracking: Terminal["modes"]["mouseTrackingMode"]; encoding: HiddenState["mouseEncoding"] };
  cols: number;
  rows: number;
}

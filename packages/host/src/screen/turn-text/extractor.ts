import type { InputPlace } from "../input-place.ts";
import type { CapturedText } from "../transcript/capture.ts";

/** Picks a turn's text out of the screen. There is a shell's, a line editor's and an agent's. */
export type Extractor = (now: TurnNow) => TurnText;

/** The screen before a turn, and what was then typed. Lines are whole, not cut at the screen's width. */
export interface TurnStart {
  lines: string[];
  cursorLine: number;
  /** What stood before the cursor. */
  prompt: string;
  /** The lines of a prompt that has several, above the one that is typed on. */
  promptHead: string[];
  input: string;
}

/** How the typing went. */
export interface Typing {
  /** Whether the program showed the input as it was typed. */
  hasEcho: boolean;
  /** Whether an empty line was entered after the input, to run a block. */
  hasEndedBlock?: boolean;
}

/** The screen now, with all that has scrolled off it in this turn. */
export interface TurnNow extends CapturedText, Typing {
  cols: number;
  /** What stands before the cursor, and what kind of place that is. Absent if the lines are nothing but output. */
  cursor?: { before: string; place: InputPlace | undefined };
}

export interface TurnText {
  /** What the turn has printed. */
  text: string;
  /** The same text with any prompt that has come back, including the blank before its cursor. */
  searchable: string;
  /** Set if the echo was not found where expected. A copy of the input in the text may then be the echo, moved. */
  mayRepeatInput: boolean;
  truncated: boolean;
}

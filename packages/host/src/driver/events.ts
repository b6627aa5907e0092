import type { Foreground, Probe } from "@pstdio/contract";
import type { ScreenSummary } from "../screen/summary.ts";
import type { HookWord, ShellMark } from "../session/shell-marks.ts";

export type InputKind = "raw" | "bare paste" | "bracketed paste" | "key" | "enter" | "escape" | "interrupt" | "hooks";

/** What the kernel showed at one moment. */
export interface Sample {
  /** Samples are numbered as they begin, so that a wait can ask for one that is newer than itself. */
  number: number;
  /** The state's `epoch` when the sample began. If that has moved on since, the sample is of a moment that has passed. */
  epoch: number;
  /** The length of the output when the sample ended. It is judged only beside a screen that has drawn that much. */
  seq: number;
  /** Whether somebody is waiting for a verdict, and the sample does not only pace input. */
  isForVerdict: boolean;
  kernel: Probe;
  foreground: Foreground | undefined;
  /** Whether input was waiting in the host for its turn. */
  hasQueuedInput: boolean;
}

/** Everything that can happen to a driven program. */
export type Happening =
  /** `personsKeys` is present for input from a view or an attached terminal. */
  | { type: "input"; kind: InputKind; hasEnter: boolean; personsKeys?: string | undefined }
  | { type: "output"; seq: number; bytes: Uint8Array }
  | { type: "resize"; cols: number; rows: number }
  /** What the screen showed when it had drawn the output up to `seq`. */
  | { type: "screen"; seq: number; summary: ScreenSummary }
  | { type: "sample"; sample: Sample }
  | { type: "mark"; mark: ShellMark }
  | { type: "word"; word: HookWord }
  /** The program has reported its status. The next summary says what that is. */
  | { type: "report" }
  /** The screen has answered a query, such as for the cursor's place. */
  | { type: "reply" }
  | { type: "turn"; kind: "submit" | "run"; input: string; enters?: number }
  /** The menu on the screen has been answered, and is still there. */
  | { type: "answered" }
  | { type: "exit" };

/** A happening, with its time by the clock's `elapsed`. A list of these is a trace. */
export type DriverEvent = Happening & { at: number };

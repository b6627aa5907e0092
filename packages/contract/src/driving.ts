import type { z } from "zod/mini";
import type { modes, prompt, screen, span } from "./schemas/screen.ts";
import type { sessionInfo } from "./schemas/stored.ts";
import type { programStatus, sessionState, sighting } from "./schemas/waiting.ts";

/** What a person would see: exactly `rows` lines without trailing blanks, and the cursor, counted from 0. */
export type Screen = z.output<typeof screen>;

/** A run of text in one style, which starts in column `x`. */
export type Span = z.output<typeof span>;

/** A menu: its question, the options on screen, and the index of the highlighted one, or `null` if none is. */
export type Prompt = z.output<typeof prompt>;

/** The terminal modes that the program has set. */
export type Modes = z.output<typeof modes>;

/** What a program is doing. `busy` is `waiting !== true`, so it is also `true` when the host cannot tell. */
export type SessionState = z.output<typeof sessionState>;

/** What a program has reported of itself, through the Program Status Protocol (OSC 7501). */
export type ProgramStatus = z.output<typeof programStatus>;

/** The result of `terminal.wait`. */
export type Sighting = z.output<typeof sighting>;

/** A `spawn` session, with times in epoch milliseconds. It is `live` while its process runs and can be reattached. */
export type SessionInfo = z.output<typeof sessionInfo>;

/** An episode of a program that is stuck repeating itself, or has lapsed into incoherent text. */
export interface DegenerateInfo {
  /** `repeated-token` is a word or phrase, `repeated-line` a line or a few, and `gibberish` a salad of scripts. */
  kind: "repeated-token" | "repeated-line" | "gibberish";
  /** One round of the loop, or a sample of the gibberish, with no escape sequences. */
  pattern: string;
  /** The rounds that had been judged when the loop was noticed. It is 1 for gibberish. */
  count: number;
}

/** A shell's word that a command starts or has ended, or that it is in a folder. The host has checked that it is the shell's. */
export type CommandMark = { type: "start" } | { type: "end"; exitCode: number } | { type: "folder"; cwd: string };

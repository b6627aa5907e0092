import type { z } from "zod/mini";
import type { prompt } from "./schemas/prompts.ts";
import type { modes, screen } from "./schemas/screen.ts";
import type { sessionInfo } from "./schemas/stored.ts";
import type { sessionState, sighting } from "./schemas/waiting.ts";

/** What a person would see: exactly `rows` lines without trailing blanks, and the cursor, counted from 0. */
export type Screen = z.output<typeof screen>;

/** A menu: its question, the options on screen, and the index of the highlighted one, or `null` if none is. */
export type Prompt = z.output<typeof prompt>;

/** The terminal modes that the program has set. */
export type Modes = z.output<typeof modes>;

/** What a program is doing. `busy` is `waiting !== true`, so it is also `true` when the host cannot tell. */
export type SessionState = z.output<typeof sessionState>;

/** The result of `terminal.wait`. */
export type Sighting = z.output<typeof sighting>;

/** A `spawn` session, with times in epoch milliseconds. It is `live` while its process runs and can be reattached. */
export type SessionInfo = z.output<typeof sessionInfo>;

import type { z } from "zod/mini";
import type { modes, screen } from "./schemas/driving.ts";

/** What a person would see: exactly `rows` lines without trailing blanks, and the cursor, counted from 0. */
export type Screen = z.output<typeof screen>;

/** The terminal modes that the program has set. */
export type Modes = z.output<typeof modes>;

import * as z from "zod/mini";
import { MAX_WAIT_MS } from "../limits.ts";
import { flag, id, input, integer, object, oneOf } from "./fields.ts";
import { screen } from "./screen.ts";

const waiting = z.union([flag, z.literal("unsupported")], { error: 'must be true, false or "unsupported"' });

export const sessionState = object({ busy: flag, foregroundProcess: z.nullable(z.string()), waiting });

export const sighting = object({
  screen,
  /** Differs whenever the screen may have changed. */
  version: z.int(),
  hasEnded: flag,
  /** Why a wait for the end of a turn is over. */
  evidence: z.optional(z.enum(["mark", "input", "quiet", "exit"])),
  turn: z.optional(object({ text: z.string(), searchable: z.string(), mayRepeatInput: flag })),
  command: z.optional(object({ output: z.string(), exitCode: z.int(), truncated: z.optional(flag) })),
});

export const waitingMethods = {
  "terminal.state": { params: object({ id, unless: z.optional(sessionState) }), result: z.nullable(sessionState) },
  "terminal.submit": {
    params: object({ id, data: input, staged: z.optional(integer(0)), atPrompt: z.optional(flag) }),
    result: object({ turn: z.int() }),
  },
  "terminal.wait": {
    params: object({
      id,
      for: oneOf(["change", "quiet", "input", "prompt", "exit", "turn", "command"]),
      after: z.optional(integer(0)),
      quietMs: z.optional(integer(0, MAX_WAIT_MS)),
      turn: z.optional(integer(0)),
    }),
    result: sighting,
  },
};

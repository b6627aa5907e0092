import * as z from "zod/mini";
import { MAX_WAIT_MS } from "../limits.ts";
import { flag, id, input, integer, object, oneOf } from "./fields.ts";
import { prompt, screen } from "./screen.ts";

const waiting = z.union([flag, z.literal("unsupported")], { error: 'must be true, false or "unsupported"' });

export const programStatus = object({
  state: oneOf(["idle", "working", "blocked", "done", "error"]),
  kind: z.optional(oneOf(["permission", "question", "auth"])),
  message: z.optional(z.string()),
  progress: z.optional(integer(0, 100)),
});

export const sessionState = object({
  busy: flag,
  foregroundProcess: z.nullable(z.string()),
  waiting,
  wants: z.optional(oneOf(["text", "choice", "secret"])),
  status: z.optional(programStatus),
});

export const sighting = object({
  screen,
  version: z.int(),
  hasEnded: flag,
  lost: z.optional(z.string()),
  evidence: z.optional(z.enum(["mark", "input", "quiet", "exit"])),
  turn: z.optional(
    object({ text: z.string(), searchable: z.string(), mayRepeatInput: flag, truncated: z.optional(flag) }),
  ),
  prompt: z.optional(prompt),
  command: z.optional(
    object({ output: z.string(), exitCode: z.int(), cwd: z.optional(z.string()), truncated: z.optional(flag) }),
  ),
});

export const clockMethods = {
  "clock.describe": { params: object({}), result: object({ isManual: flag }) },
  "clock.wait": { params: object({ ms: z.number().check(z.minimum(0), z.maximum(MAX_WAIT_MS)) }), result: z.null() },
};

export const waitingMethods = {
  "terminal.state": {
    // With `inDetail`, a change of `wants` or `status` is a change too.
    params: object({ id, unless: z.optional(sessionState), inDetail: z.optional(flag) }),
    result: z.nullable(sessionState),
  },
  "terminal.submit": {
    params: object({
      id,
      data: input,
      staged: z.optional(integer(0)),
      atPrompt: z.optional(flag),
      force: z.optional(flag),
      interactive: z.optional(flag),
    }),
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

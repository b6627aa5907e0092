import * as z from "zod/mini";
import { MAX_HINT_CHARS, MAX_HINTS, MAX_READ_CHARS, MAX_SCROLL_LINES } from "../limits.ts";
import { withinRequestLimit } from "./extensions.ts";
import {
  argument,
  bytes,
  cols,
  env,
  exit,
  flag,
  id,
  input,
  integer,
  name,
  object,
  oneOf,
  rows,
  sessionName,
  text,
} from "./fields.ts";
import { modes, promptMethods, runawayMethods, screen } from "./screen.ts";
import { waitingMethods } from "./waiting.ts";

const seq = integer(0);
const none = z.null();

/** Input too large for one message is sent ahead with `terminal.stage`, and `staged` gives its length. */
const stagedInput = object({ id, data: input, staged: z.optional(integer(0)) });

const hints = z
  .array(text(new RegExp(`^.{1,${MAX_HINT_CHARS}}$`), `one line of 1 to ${MAX_HINT_CHARS} characters`), {
    error: "must be an array of strings",
  })
  .check(z.maxLength(MAX_HINTS, { error: `must hold at most ${MAX_HINTS} strings` }));

/** The methods that act on one `spawn` session, which `id` names. */
const sessionMethods = {
  "terminal.stage": { params: object({ id, data: bytes, offset: integer(0) }), result: none },
  "terminal.write": { params: stagedInput, result: none },
  "terminal.paste": { params: stagedInput, result: flag },
  "terminal.type": { params: stagedInput, result: none },
  "terminal.mouse": {
    // With `lines` it is a scroll, and otherwise a click. The default place is the middle of the screen.
    params: object({
      id,
      x: z.optional(integer(0)),
      y: z.optional(integer(0)),
      button: z.optional(oneOf(["left", "middle", "right"])),
      count: z.optional(integer(1, 3)),
      lines: z.optional(integer(-MAX_SCROLL_LINES, MAX_SCROLL_LINES)),
    }),
    result: none,
  },
  "terminal.settled": { params: object({ id }), result: none },
  "terminal.read": {
    params: object({ id, since: z.optional(seq), maxChars: z.optional(integer(1, MAX_READ_CHARS)) }),
    result: object({ text: z.string(), seq: z.int(), truncated: z.optional(flag) }),
  },
  "terminal.key": { params: object({ id, name: z.string({ error: "must be a string" }) }), result: none },
  "terminal.resize": { params: object({ id, cols, rows }), result: none },
  "terminal.kill": { params: object({ id }), result: none },
  "terminal.exit": { params: object({ id }), result: exit },
  "terminal.follow": { params: object({ id, stream: id, since: z.optional(seq) }), result: none },
  "terminal.view": { params: object({ id, stream: id }), result: none },
  "terminal.output": { params: object({ id, since: z.optional(seq) }), result: z.string() },
  "terminal.screen": { params: object({ id, scrollback: z.optional(flag), styles: z.optional(flag) }), result: screen },
  "terminal.modes": { params: object({ id }), result: modes },
  ...waitingMethods,
  ...promptMethods,
  ...runawayMethods,
};

const start = {
  args: z.optional(z.array(argument, { error: "must be an array of strings" })),
  cwd: z.nullish(name),
  cols: z.optional(cols),
  rows: z.optional(rows),
  env: z.optional(env),
  busyWhen: z.optional(hints),
  /** From a coding agent's profile. It is only advice, so a host that does not know it may ignore it. */
  agent: z.optional(object({ busyWhen: z.optional(hints), reportsStatus: z.optional(flag) })),
  name: z.optional(sessionName),
};

export const drivingMethods = {
  "terminal.spawn": {
    params: object({ program: name, ...start }).check(withinRequestLimit),
    result: z.nullable(object({ id })),
  },
  "terminal.spawnShell": {
    params: object({ ...start, temporary: z.optional(flag) }).check(withinRequestLimit),
    result: z.nullable(object({ id })),
  },
  ...sessionMethods,
};

export type SessionMethod = keyof typeof sessionMethods;

import { isBytes } from "@pstdio/plumbing/bytes";
import * as z from "zod/mini";
import {
  EXEC_INPUT_START_BYTES,
  MAX_EXEC_TIMEOUT_MS,
  MAX_HINT_CHARS,
  MAX_HINTS,
  MAX_PROFILE_GAP_MS,
} from "../limits.ts";
import { always, methodsFor, nothing } from "./declaration.ts";
import { withinRequestLimit } from "./extensions.ts";
import {
  argument,
  bytes,
  cols,
  env,
  exactly,
  flag,
  id,
  integer,
  name,
  object,
  oneOf,
  rows,
  sessionName,
  text,
} from "./fields.ts";

const method = methodsFor("terminal");

const hints = z
  .array(text(new RegExp(`^.{1,${MAX_HINT_CHARS}}$`), `one line of 1 to ${MAX_HINT_CHARS} characters`), {
    error: "must be an array of strings",
  })
  .check(z.maxLength(MAX_HINTS, { error: `must hold at most ${MAX_HINTS} strings` }));

const gapMs = z.optional(integer(0, MAX_PROFILE_GAP_MS));

const profile = exactly({
  name: z.optional(sessionName),
  kind: z.optional(oneOf(["agent", "relay"])),
  processes: z.optional(hints),
  busyWhen: z.optional(hints),
  prompts: z.optional(hints),
  endsBlockWithEmptyLine: z.optional(flag),
  reportsStatus: z.optional(flag),
  textGapMs: gapMs,
  pasteGapMs: gapMs,
  decoration: z.optional(hints),
  margin: z.optional(hints),
});

const start = {
  args: z.optional(z.array(argument, { error: "must be an array of strings" })),
  cwd: z.nullish(name),
  cols: z.optional(cols),
  rows: z.optional(rows),
  env: z.optional(env),
  busyWhen: z.optional(hints),
  profile: z.optional(profile),
  name: z.optional(sessionName),
  temporary: z.optional(flag),
  inMemory: z.optional(flag),
};

const inputStart = `must be the first ${EXEC_INPUT_START_BYTES} bytes of the input, or all of a shorter one`;

/** The start must be complete, or a guest could keep it from the user who is asked for approval. */
const execInput = exactly({
  start: z.custom<Uint8Array>((value) => isBytes(value) && value.length <= EXEC_INPUT_START_BYTES, {
    error: inputStart,
  }),
  size: integer(0),
}).check(
  z.refine(({ start, size }) => start.length === Math.min(size, EXEC_INPUT_START_BYTES), {
    error: inputStart,
    path: ["start"],
  }),
);

/** The methods that start programs. Each gives `null` if the user denies the program. */
export const programMethods = {
  "terminal.spawn": method("manages", {
    // A host tells its keeper with `approved` that the user was asked. From any other guest it is ignored.
    params: exactly({ program: name, ...start, approved: z.optional(flag) }).check(withinRequestLimit),
    result: z.nullable(object({ id })),
  }),
  "terminal.spawnShell": method("manages", {
    params: exactly(start).check(withinRequestLimit),
    result: z.nullable(object({ id })),
  }),
  // The guest names each command with an `id`, so that it can cancel one that has not been answered.
  "terminal.exec": method("manages", {
    params: exactly({
      id,
      command: argument,
      cwd: z.nullish(name),
      env: z.optional(env),
      input: z.optional(execInput),
      stderr: z.optional(oneOf(["separate"])),
      follow: z.optional(flag),
      timeoutMs: z.optional(integer(1, MAX_EXEC_TIMEOUT_MS)),
    }).check(withinRequestLimit),
    result: z.nullable(
      object({
        output: z.string(),
        stderr: z.optional(z.string()),
        exitCode: z.nullable(z.int()),
        timedOut: flag,
        cancelled: flag,
        truncated: z.optional(z.literal(true)),
      }),
    ),
  }),
  "terminal.feed": methodsFor()("input", {
    params: exactly({ id, data: bytes.check(z.minLength(1, { error: "must not be empty" })) }),
    result: flag,
  }),
  "terminal.cancel": methodsFor()("manages", { params: exactly({ id }), result: nothing, neverBusy: always }),
};

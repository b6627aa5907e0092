import * as z from "zod/mini";
import { MAX_REQUEST_CHARS } from "../limits.ts";
import { cols, command, env, id, input, name, object, rows, signal } from "./fields.ts";
import { uploadedPath, uploadStep } from "./uploads.ts";

export const withinRequestLimit = z.refine<unknown>((request) => JSON.stringify(request).length <= MAX_REQUEST_CHARS, {
  error: ({ input }) => `must be at most ${MAX_REQUEST_CHARS} characters in all (${excessOf(Object(input))})`,
});

/** Says which part of a request is too long. It names a variable, but never quotes its value. */
function excessOf(request: { env?: object }): string {
  const lengthOf = (value: unknown): number => JSON.stringify(value ?? "").length;
  if (2 * lengthOf(request.env) < lengthOf(request)) return `the command takes ${lengthOf(request)}`;
  const [name] = Object.entries(request.env ?? {}).reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
  const advice = `unset or shorten the largest, such as ${name.slice(0, 100)}`;
  return `the environment variables take ${lengthOf(request.env)}: ${advice}`;
}

/** The schema of a `TerminalSessionRequest`. */
export const sessionRequest = object({
  command: z.optional(command),
  cwd: z.optional(name),
  env: z.optional(env),
  cols,
  rows,
}).check(withinRequestLimit);

export const sessionOperation = z.discriminatedUnion(
  "operation",
  [
    object({ operation: z.literal("open"), request: sessionRequest }),
    object({ operation: z.literal("write"), sessionId: id, data: input }),
    object({ operation: z.literal("resize"), sessionId: id, cols, rows }),
    object({ operation: z.literal("kill"), sessionId: id, signal: z.optional(signal) }),
    object({ operation: z.literal("subscribe"), sessionId: id }),
    object({ operation: z.literal("upload"), sessionId: id, step: uploadStep }),
  ],
  { error: "must be one of the operations open, write, resize, kill, subscribe, upload" },
);

export const sessionResult = z.union([
  object({
    operation: z.literal("open"),
    sessionId: id,
    windowsBuild: z.optional(z.int()),
    answersQueries: z.optional(z.boolean()),
  }),
  object({ operation: z.enum(["write", "resize", "kill", "subscribe"]), accepted: z.literal(true) }),
  object({ operation: z.literal("upload"), path: z.optional(uploadedPath) }),
]);

/** The schema of a terminal's `{ cols, rows }`. */
export const terminalSize = object({ cols, rows });

export { signal as signalName };

/** The schema of the messages that a client of `/v1/terminal` may send in the JSON dialect. */
export const socketMessage = z.discriminatedUnion(
  "type",
  [
    object({ type: z.literal("open"), request: sessionRequest }),
    object({ type: z.literal("write"), data: z.base64({ error: "must be base64 with padding" }) }),
    object({ type: z.literal("resize"), cols, rows }),
    object({ type: z.literal("kill"), signal: z.optional(signal) }),
  ],
  { error: "must be one of the types open, write, resize, kill" },
);

import * as z from "zod/mini";
import { MAX_EXEC_TIMEOUT_MS } from "../limits.ts";
import { withinRequestLimit } from "./extensions.ts";
import { argument, flag, id, integer, name, object } from "./fields.ts";

/** The guest names each command with an `id`, so that it can cancel one that has not been answered. */
export const execMethods = {
  "terminal.exec": {
    params: object({
      id,
      command: argument,
      cwd: z.nullish(name),
      timeoutMs: z.optional(integer(1, MAX_EXEC_TIMEOUT_MS)),
    }).check(withinRequestLimit),
    result: z.nullable(
      object({
        output: z.string(),
        exitCode: z.nullable(z.int()),
        timedOut: flag,
        cancelled: flag,
        truncated: z.optional(z.literal(true)),
      }),
    ),
  },
  "terminal.cancel": { params: object({ id }), result: z.null() },
};

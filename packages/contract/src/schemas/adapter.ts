import * as z from "zod/mini";
import { API_VERSION } from "../limits.ts";
import { chunk } from "./console.ts";
import { cols, command, env, exit, flag, id, integer, name, object, oneOf, rows, signal } from "./fields.ts";

const nothing = z.null({ error: "must be null" });

const request = object({
  cols,
  rows,
  command: z.optional(command),
  cwd: z.optional(name),
  env: z.optional(env),
  pty: z.optional(flag),
});

const probe = z.partial(
  object({
    reading: oneOf(["blocked", "listening", "no"]),
    isRunning: flag,
    hasTimeout: flag,
    childAgeMs: z.number({ error: "must be a number" }),
    hasUnreadInput: flag,
    hasUnreadOutput: flag,
    isCanonical: flag,
    echoes: flag,
    sendsSignals: flag,
  }),
);

/** Every method that an adapter serves, with the schemas of its params and its result. */
export const adapterMethods = {
  "adapter.describe": {
    params: object({}),
    result: object({
      apiVersion: z.literal(API_VERSION, { error: `must be ${API_VERSION}` }),
      id: z.optional(name),
      shell: z.optional(oneOf(["posix", "cmd"])),
      capabilities: z.array(name, { error: "must be an array of strings" }),
    }),
  },
  "adapter.open": {
    params: object({ id, request }),
    result: object({
      resizable: flag,
      killable: flag,
      canProbe: z.optional(flag),
      markSecret: z.optional(name),
      pid: z.optional(integer(0)),
      program: z.optional(name),
    }),
  },
  "adapter.write": { params: object({ id, data: chunk }), result: nothing },
  "adapter.resize": { params: object({ id, cols, rows }), result: nothing },
  "adapter.kill": { params: object({ id, signal }), result: nothing },
  "adapter.probe": { params: object({ id }), result: z.nullable(probe) },
  "adapter.close": { params: object({ id }), result: nothing },
};

/** The schema of the value that ends a channel's output stream: the exit, or `null` if there is none. */
export const adapterExit = z.nullable(exit);

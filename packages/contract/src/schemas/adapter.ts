import * as z from "zod/mini";
import { API_VERSION } from "../limits.ts";
import type { Channel, Foreground, OpenRequest, Probe } from "../provider.ts";
import { chunk } from "./console.ts";
import { nothing } from "./declaration.ts";
import { argument, cols, command, env, exit, flag, id, integer, name, object, oneOf, rows, signal } from "./fields.ts";

/** A schema for each field of `Type`, so that a new field does not compile until it crosses the adapter. */
type FieldsOf<Type> = Record<keyof Type, z.ZodMiniType>;

const request = object({
  cols,
  rows,
  command: z.optional(command),
  cwd: z.optional(name),
  env: z.optional(env),
  pty: z.optional(flag),
  pipes: z.optional(z.array(oneOf(["stdin", "stderr"]), { error: "must be an array of strings" })),
} satisfies FieldsOf<OpenRequest>);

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
  } satisfies FieldsOf<Probe>),
);

/** The host keeps the names that an adapter gives it. No system gives a program a longer one. */
const isShort = z.maxLength(4096, { error: "must be at most 4096 characters" });
const programName = argument.check(isShort);
const shortName = name.check(isShort);

/** The schema of a channel's foreground, or of `null` while that is not known. */
export const adapterForeground = z.nullable(
  object({ name: programName, isJob: flag, backgroundJob: z.optional(programName) } satisfies FieldsOf<Foreground>),
);

const facts = {
  pid: z.optional(integer(0)),
  program: z.optional(shortName),
  markSecret: z.optional(shortName),
  lineLimit: z.optional(integer(1)),
  answersQueries: z.optional(flag),
  foreground: z.optional(adapterForeground),
};

const calls = {
  write: { params: object({ id, data: chunk }), result: nothing },
  close: { params: object({ id }), result: nothing, neverBusy: true },
  endInput: { params: object({ id }), result: nothing, offeredBy: "canEndInput" },
  resize: { params: object({ id, cols, rows }), result: nothing, offeredBy: "resizable" },
  kill: { params: object({ id, signal }), result: nothing, offeredBy: "killable", neverBusy: true },
  isGroupAlive: { params: object({ id }), result: flag, offeredBy: "canTellGroupAlive", neverBusy: true },
  signalForeground: { params: object({ id, signal, onlyJob: flag }), result: flag, offeredBy: "canSignalForeground" },
  probe: { params: object({ id }), result: z.nullable(probe), offeredBy: "canProbe" },
  discardInput: { params: object({ id }), result: nothing, offeredBy: "canDiscardInput", neverBusy: true },
} as const;

/**
 * How each member of `Channel` crosses an adapter.
 * - `facts` come in the answer to `adapter.open`. Later values of `foreground` come as events in the output.
 * - `calls` are the methods `adapter.<member>`, whose params are the channel's `id` and then the member's arguments.
 *   The answer to `adapter.open` has the flag `offeredBy` for each optional one.
 */
export const channelMembers = { facts, calls } satisfies {
  facts: object;
  calls: Record<Exclude<keyof Channel, keyof typeof facts>, object>;
};

type Calls = typeof calls;

/** Every method that an adapter serves, with the schemas of its params and its result. */
export const adapterMethods = {
  "adapter.describe": {
    params: object({}),
    result: object({
      apiVersion: z.literal(API_VERSION, { error: `must be ${API_VERSION}` }),
      id: z.optional(shortName),
      shell: z.optional(oneOf(["posix", "cmd"])),
      windowsBuild: z.optional(integer(0)),
      // Any names, so that an adapter may offer a pipe which this host does not know.
      pipes: z.optional(z.array(name, { error: "must be an array of strings" })),
      capabilities: z.array(name, { error: "must be an array of strings" }),
    }),
  },
  "adapter.open": {
    params: object({ id, request }),
    result: object({
      ...facts,
      ...(Object.fromEntries(
        Object.values(calls).flatMap((call) => ("offeredBy" in call ? [[call.offeredBy, z.optional(flag)]] : [])),
      ) as Record<Extract<Calls[keyof Calls], { offeredBy: string }>["offeredBy"], z.ZodMiniOptional<typeof flag>>),
    }),
  },
  ...(Object.fromEntries(Object.entries(calls).map(([member, call]) => [`adapter.${member}`, call])) as {
    [Member in keyof Calls as `adapter.${Member}`]: Calls[Member];
  }),
};

/** The schema of the value that ends a channel's output stream: the exit, or `null` if there is none. */
export const adapterExit = z.nullable(z.extend(exit, { signal: z.nullable(z.string().check(isShort)) }));

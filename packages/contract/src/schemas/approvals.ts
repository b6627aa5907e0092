import * as z from "zod/mini";
import { flag, id, name, object, oneOf } from "./fields.ts";

const list = { error: "must be an array" };

/** The schema of a `Grant`. */
export const grant = object({
  appId: name,
  appName: z.optional(name),
  capabilities: z.array(oneOf(["system.console", "terminal.session", "terminal", "background", "operator"]), list),
  terminalCommandPrefixes: z.optional(z.array(name, list)),
  headless: z.optional(flag),
});

const prompt = object({
  id,
  appId: z.string(),
  appName: z.string(),
  capability: z.literal("terminal"),
  what: z.string(),
  why: z.string(),
  since: z.number(),
  command: z.optional(z.string()),
  cwd: z.optional(z.nullable(z.string())),
  word: z.optional(z.nullable(z.string())),
});

/** Approvals are fetched one at a time, so that one app's long commands cannot make the list too large to send. */
export const approvalMethods = {
  "approvals.pending": {
    params: object({ version: z.optional(id) }),
    result: object({ version: id, ids: z.array(id) }),
  },
  "approvals.describe": { params: object({ id }), result: z.nullable(prompt) },
  "approvals.allowed": {
    params: object({}),
    result: z.array(object({ appId: z.string(), device: z.string(), word: z.string() })),
  },
  "approvals.revoke": { params: object({ appId: name, word: name }), result: z.null() },
  "approvals.answer": { params: object({ id, answer: oneOf(["once", "always", "deny"]) }), result: flag },
};

import * as z from "zod/mini";
import { methodsFor, nothing } from "./declaration.ts";
import { flag, id, name, object, oneOf } from "./fields.ts";

const list = { error: "must be an array" };

/** The schema of a `Grant`. */
export const grant = object({
  appId: name,
  appName: z.optional(name),
  capabilities: z.array(
    oneOf(["system.console", "terminal.session", "terminal", "terminal.watch", "background", "operator"]),
    list,
  ),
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

const forAnyGuest = methodsFor();
const forOperator = methodsFor("operator");

/** Approvals are fetched one at a time, so that one app's long commands cannot make the list too large to send. */
export const approvalMethods = {
  "approvals.pending": forAnyGuest("reads", {
    params: object({ version: z.optional(id) }),
    result: object({ version: id, ids: z.array(id) }),
  }),
  "approvals.describe": forAnyGuest("reads", { params: object({ id }), result: z.nullable(prompt) }),
  "approvals.allowed": forOperator("reads", {
    params: object({}),
    result: z.array(object({ appId: z.string(), device: z.string(), word: z.string() })),
  }),
  "approvals.revoke": forOperator("manages", { params: object({ appId: name, word: name }), result: nothing }),
  "approvals.answer": forOperator("manages", {
    params: object({ id, answer: oneOf(["once", "always", "deny"]) }),
    result: flag,
  }),
};

import * as z from "zod/mini";
import { flag, name, object, oneOf } from "./fields.ts";

const list = { error: "must be an array" };

export const grant = object({
  appId: name,
  appName: z.optional(name),
  capabilities: z.array(oneOf(["system.console", "terminal.session", "terminal", "background", "operator"]), list),
  terminalCommandPrefixes: z.optional(z.array(name, list)),
  headless: z.optional(flag),
});

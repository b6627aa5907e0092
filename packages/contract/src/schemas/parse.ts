import { RpcError } from "@pstdio/rpc";
import * as z from "zod/mini";

/** Only one fault is reported, and listing every one in a long array takes seconds and overflows the stack. */
const FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/**
 * Checks a value against a schema and returns it without its unknown fields. For a bad value it throws `invalid`, with
 * a message that names the field and says what is allowed. `name` is what the message calls the whole value.
 */
export function parse<Schema extends z.ZodMiniType>(schema: Schema, value: unknown, name = "params"): z.output<Schema> {
  const result = z.safeParse(schema, value, FIRST_FAULT);
  if (result.success) return result.data;
  const issue = result.error.issues[0] as z.core.$ZodIssue;
  const isUnknown = issue.code === "unrecognized_keys";
  const path = isUnknown ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const field = path.join(".").slice(0, 100) || name;
  if (isUnknown) throw new RpcError("invalid", `${field} is not a field that this version knows`, { field });
  // A check of the whole value says for itself what it found.
  if (issue.code === "custom" && path.length === 0)
    throw new RpcError("invalid", `${field} ${issue.message}`, { field });
  const got = path.reduce<unknown>((parent, key) => Object(parent)[key], value);
  throw new RpcError("invalid", `${field} ${issue.message}, got ${describe(got)}`, { field });
}

function describe(value: unknown): string {
  if (typeof value === "string") return value.length <= 40 ? JSON.stringify(value) : `${value.length} characters`;
  if (Array.isArray(value)) return "an array";
  if (value === undefined) return "nothing";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

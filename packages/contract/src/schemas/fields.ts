import { isBytes } from "@pstdio/plumbing/bytes";
import { SIGNAL_NAMES } from "@pstdio/plumbing/signal-names";
import * as z from "zod/mini";
import { util } from "zod/v4/core";
import { MAX_COLS, MAX_ROWS } from "../limits.ts";

/** Each field's error says what is allowed; `parse` puts the field's name before it. */
const must = (what: string): { error: string } => ({ error: `must be ${what}` });

export function integer(min: number, max: number = Number.MAX_SAFE_INTEGER): z.ZodMiniInt {
  const error = must(
    max === Number.MAX_SAFE_INTEGER ? `an integer of ${min} or more` : `an integer from ${min} to ${max}`,
  );
  return z.int(error).check(z.minimum(min, error), z.maximum(max, error));
}

export function text(pattern: RegExp, what: string): z.ZodMiniString<string> {
  return z.string(must(what)).check(z.regex(pattern, { ...must(what), abort: true }));
}

/** An object whose unknown fields are dropped. */
export function object<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return z.object(shape, must("an object"));
}

/** An object that may have no unknown field, so that an option is never ignored in silence. */
export function exactly<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  return z.strictObject(shape, must("an object"));
}

export function oneOf<const Names extends readonly string[]>(names: Names) {
  return z.enum(names, must(`one of ${names.join(", ")}`));
}

export const cols = integer(1, MAX_COLS);
export const rows = integer(1, MAX_ROWS);
export const flag = z.boolean(must("true or false"));
export const id = text(/^[\w-]{1,64}$/, "1 to 64 letters, digits, - or _");

export const sessionName = text(/^[^\0-\x1f\x7f-\x9f]{1,64}$/, "1 to 64 characters, with no control character");

export const bytes = z.custom<Uint8Array>(isBytes, must("a Uint8Array"));
export const input = z.union([z.string(), bytes], must("a string or a Uint8Array"));

// The operating system would cut a string short at a NUL, and run something other than what was asked.
export const argument = text(/^[^\0]*$/, "a string with no NUL character");
export const name = text(/^[^\0]+$/, "a non-empty string with no NUL character");

export const command = z
  .array(argument, must("an array of strings"))
  .check(z.refine((words) => Boolean(words[0]), must("an array that starts with a program's name")));

const variableName = text(/^[^\0=]+$/, "a variable's name");
const variables = z.record(variableName, argument, {
  error: (issue) => (issue.code === "invalid_key" ? "must be named with no = or NUL" : "must be an object of strings"),
});

/**
 * Reduces bad variables to the first bad one. zod lists every fault in a record, and a long list overflows the stack.
 */
function firstFaultOf(given: unknown): unknown {
  if (!util.isPlainObject(given)) return given;
  const key = Object.keys(given).find((each) => !z.validate(variableName, each) || !z.validate(argument, given[each]));
  return key === undefined ? given : { [key]: given[key] };
}

export const env = z.pipe(z.transform(firstFaultOf), variables) as z.ZodMiniType as typeof variables;

/** The schema of a signal's name, such as `"SIGTERM"`. */
export const signal = oneOf(SIGNAL_NAMES) as z.ZodMiniType<string, string>;

export const exit = object({ code: z.nullable(z.int()), signal: z.nullable(z.string()) });

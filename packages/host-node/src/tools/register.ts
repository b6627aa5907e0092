import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, RpcError, toRpcError } from "@pstdio/rpc";
import * as z from "zod";
import english from "zod/v4/locales/en.js";
import type { TerminalTool } from "./terminal-tool.ts";
import { bounded, joined } from "./text.ts";

export type Register = <Shape extends z.ZodRawShape>(
  name: string,
  about: { description: string; input: Shape; readOnly?: boolean },
  run: (args: z.output<z.ZodObject<Shape>>, signal: AbortSignal) => Promise<string>,
) => void;

/** Adds tools that answer in bounded text to `tools`. A refused command is told the `allowance`. */
export function registerIn(tools: TerminalTool[], allowance: string): Register {
  return (name, { description, input, readOnly = false }, run) => {
    // Strict, so that a misspelt argument is an error and not a call that means something else.
    const schema = z.strictObject(input);
    const execute: TerminalTool["execute"] = async (given, { signal = new AbortController().signal } = {}) => {
      signal.throwIfAborted();
      try {
        return bounded(await run(checked(schema, given), signal));
      } catch (error) {
        signal.throwIfAborted();
        const { code, data, reason } = toRpcError(isRpcError(Object(error).cause) ? Object(error).cause : error);
        const text = isRpcError(error, "denied") ? `${messageOf(error)}. Nothing ran. ${allowance}` : messageOf(error);
        throw new RpcError(code, bounded(text.trimEnd()), data, reason);
      }
    };
    tools.push({ name, description: description.trimEnd(), inputSchema: plainSchema(schema), readOnly, execute });
  };
}

function checked<Schema extends z.ZodObject>(schema: Schema, given: unknown): z.output<Schema> {
  // Some models fill every argument that they do not need with null.
  const isObject = typeof given === "object" && given !== null && !Array.isArray(given);
  const args = isObject ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)) : given;
  const result = schema.safeParse(args ?? {}, { error: english().localeError });
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => [path.join("."), message].filter(Boolean).join(": "));
  const names = Object.keys(schema.shape).join(", ") || "none";
  throw new RpcError("invalid", joined("Nothing was done.", ...faults, `The arguments of this tool are: ${names}.`));
}

/** Keeps to the keywords that OpenAPI has too, since Google's function declarations refuse any other. */
function plainSchema(schema: z.ZodObject): TerminalTool["inputSchema"] {
  const { $schema, ...plain } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema }) {
      delete jsonSchema.additionalProperties;
      delete jsonSchema.propertyNames;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return plain as TerminalTool["inputSchema"];
}

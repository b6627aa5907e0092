import { resolve } from "node:path";
import { parseArgs } from "node:util";
import envPaths from "env-paths";
import { type Invocation, type Option, UsageError } from "./command.ts";

const folders = envPaths("pstdio", { suffix: "" });
// Only the XDG layout has a folder for state, which env-paths calls `log`.
const DEFAULT_STATE_DIR = process.platform === "linux" ? folders.log : folders.data;

/** What every command takes. */
export const sharedOptions: Record<string, Option> = {
  "state-dir": { value: "folder", help: `Folder for state (default: ${DEFAULT_STATE_DIR})` },
  help: { short: "h", help: "Show this help" },
  version: { short: "v", help: "Show the version" },
};

export function parseArguments(args: string[], options: Record<string, Option>): Invocation {
  const config = Object.entries(options).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short && { short }) },
  ]);
  // Not strict, so that the errors can be in our own words.
  const { tokens } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });

  const values: Invocation["values"] = {};
  const switches = new Set<string>();
  for (const token of tokens) {
    if (token.kind === "positional") throw new UsageError(`unexpected argument ${JSON.stringify(token.value)}`);
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) throw new UsageError(`unknown option ${rawName}`);
    if (options[name]?.value) {
      if (!value || (!inlineValue && value.startsWith("--"))) throw new UsageError(`${rawName} needs a value`);
      values[name] = value;
    } else {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
      switches.add(name);
    }
  }
  return { values, switches, stateDir: resolve(values["state-dir"] ?? DEFAULT_STATE_DIR) };
}

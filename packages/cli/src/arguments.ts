import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { MAX_WAIT_MS } from "@pstdio/contract";
import envPaths from "env-paths";
import { type Command, type Invocation, type Option, UsageError } from "./command.ts";

const folders = envPaths("pstdio", { suffix: "" });
// Only the XDG layout has a folder for state, which env-paths calls `log`.
const DEFAULT_STATE_DIR = process.platform === "linux" ? folders.log : folders.data;

/** What every command takes. */
export const sharedOptions: Record<string, Option> = {
  "state-dir": { value: "folder", help: `Folder for state (default: ${DEFAULT_STATE_DIR})` },
  help: { short: "h", help: "Show this help" },
  version: { short: "v", help: "Show the version" },
};

export function parseArguments(
  args: string[],
  { options, operands: names = [], takesCommandLine }: Omit<Command, "run">,
): Invocation {
  const config = Object.entries(options).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...(short && { short }) },
  ]);
  // Not strict, so that the errors can be in our own words.
  const { tokens } = parseArgs({ args, options: Object.fromEntries(config), strict: false, tokens: true });

  const values: Invocation["values"] = {};
  const lists: Invocation["lists"] = {};
  const operands: string[] = [];
  const switches = new Set<string>();
  for (const token of tokens) {
    if (token.kind === "positional" && takesCommandLine) {
      operands.push(...args.slice(token.index));
      break;
    }
    if (token.kind === "positional") operands.push(token.value);
    if (token.kind !== "option") continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) throw new UsageError(`unknown option ${rawName}`);
    if (options[name]?.value) {
      if (!value || (!inlineValue && value.startsWith("--"))) throw new UsageError(`${rawName} needs a value`);
      values[name] = value;
      lists[name] = [...(lists[name] ?? []), value];
    } else {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
      switches.add(name);
    }
  }
  if (!switches.has("help") && !switches.has("version")) checkOperands(operands, names);
  return { values, lists, switches, operands, stateDir: resolve(values["state-dir"] ?? DEFAULT_STATE_DIR) };
}

function checkOperands(operands: string[], names: string[]): void {
  const missing = names[operands.length];
  if (missing?.startsWith("<")) throw new UsageError(`${missing.replace("...", "")} is needed`);
  if (operands.length > names.length && !names.at(-1)?.endsWith("...")) {
    throw new UsageError(`unexpected argument ${JSON.stringify(operands[names.length])}`);
  }
}

/** An option's value as a whole number, or `undefined` if it was not given. */
export function wholeNumber({ values }: Invocation, name: string, min: number, max: number): number | undefined {
  const value = values[name];
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
  throw new UsageError(`--${name} must be a number from ${min} to ${max}, got ${JSON.stringify(value)}`);
}

export const timeoutOption = (defaultMs: number): Option => ({
  value: "number",
  help: `Give up after this long (default: ${defaultMs})`,
});

export const timeoutOf = (invocation: Invocation): number | undefined =>
  wholeNumber(invocation, "timeout-ms", 1, MAX_WAIT_MS);

function table(title: string, rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`${title}:`, ...rows.map(([term, text]) => `  ${term.padEnd(width)}  ${text}`)].join("\n");
}

function optionTable(options: Record<string, Option>): string {
  return table(
    "Options",
    Object.entries(options).map(([name, { short, value, help }]) => [
      `${short ? `-${short}, ` : ""}--${name}${value ? ` <${value}>` : ""}`,
      help,
    ]),
  );
}

export function programHelp(commands: Map<string, { summary: string }>, options: Record<string, Option>): string {
  return [
    "Usage: pstdio-term <command> [options]",
    table(
      "Commands",
      [...commands].map(([name, { summary }]) => [name, summary]),
    ),
    optionTable(options),
    'Run "pstdio-term <command> --help" for the options of a command.',
  ].join("\n\n");
}

export function commandHelp(name: string, summary: string, { options, operands = [] }: Omit<Command, "run">): string {
  return [["Usage: pstdio-term", name, "[options]", ...operands].join(" "), `${summary}.`, optionTable(options)].join(
    "\n\n",
  );
}

/** A text or a cell. It is `undefined` for both, for neither and for half a cell. */
export function clickTarget(text?: string, x?: number, y?: number): string | { x: number; y: number } | undefined {
  if (x === undefined && y === undefined) return text;
  return x === undefined || y === undefined || text ? undefined : { x, y };
}

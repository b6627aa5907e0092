import { readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { InvalidArgumentError } from "@commander-js/extra-typings";
import type { ProgramProfile } from "@pstdio/contract";
import { MAX_COLS, MAX_ROWS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { wholeNumber } from "../arguments.ts";
import { subcommand } from "../command.ts";
import { print } from "../print.ts";
import { invalidAsUsage, withTerminal } from "../sessions.ts";
import { requireUtf8Folder, requireUtf8Variables } from "../utf8-only.ts";

export const newCommand = subcommand("new", "Start a program in a background session and print its id")
  .argument("[program]", "The default is your shell")
  .argument("[argument...]", "The program's own arguments. Options for pstdio-term go before the program")
  .passThroughOptions()
  .option("--name <name>", "A label to use in place of its id, while no other session has it")
  .option("--cwd <folder>", "Folder to start in (default: this one)")
  .option("--cols <number>", "Width (default: 80)", wholeNumber(1, MAX_COLS))
  .option("--rows <number>", "Height (default: 24)", wholeNumber(1, MAX_ROWS))
  .option("--env <name=value>", "Set a variable; may be repeated", addVariable)
  .option("--profile <file>", "A JSON file with what you know of the program", readProfile)
  .action((given, args, { stateDir, cwd = ".", ...options }) =>
    withTerminal({ stateDir }, async (terminal) => {
      if (!isAbsolute(cwd)) requireUtf8Folder();
      requireUtf8Variables(["PWD", ...Object.keys(options.env ?? {})]);
      const program = given ?? (process.env.SHELL || process.env.COMSPEC || "sh");
      const handle = await terminal.spawn(program, { ...options, args, cwd: resolve(cwd) }).catch(badProfileAsUsage);
      if (!handle) throw new Error(`${program} was not allowed to run`);
      handle.detach();
      await print(`${handle.id}\n`);
    }),
  );

function badProfileAsUsage(error: unknown): never {
  if (String(Object(Object(error).data).field).startsWith("profile")) invalidAsUsage(error);
  throw error;
}

function readProfile(file: string): ProgramProfile {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new InvalidArgumentError(`It must be a file of JSON in UTF-8: ${messageOf(error)}.`);
  }
}

function addVariable(setting: string, earlier?: Record<string, string>): Record<string, string> {
  const at = setting.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("It must be name=value.");
  return { ...earlier, [setting.slice(0, at)]: setting.slice(at + 1) };
}

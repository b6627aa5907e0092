import { resolve } from "node:path";
import { Command } from "@commander-js/extra-typings";
import envPaths from "env-paths";

const folders = envPaths("pstdio", { suffix: "" });
// Only the XDG layout has a folder for state, which env-paths calls `log`.
export const DEFAULT_STATE_DIR = process.platform === "linux" ? folders.log : folders.data;

/** Starts a subcommand of `pstdio-term`. Its action fails by throwing an error whose message is fit to show. */
export function subcommand(name: string, description: string): Command<[], { stateDir: string }> {
  return new Command(name)
    .description(description)
    .option("--state-dir <folder>", "Folder for state", (folder) => resolve(folder), DEFAULT_STATE_DIR);
}

/** Starts a subcommand whose first argument names a session. */
export function sessionCommand(name: string, description: string): Command<[id: string], { stateDir: string }> {
  return subcommand(name, description).argument("<id>", "The session's id, the start of its id, or its name");
}

/** The exit codes. The one for a timeout is the same as timeout(1) gives, which scripts already know. */
export const EXIT = { failed: 1, usage: 2, noSession: 3, ended: 4, wantsInput: 5, timeout: 124 };

/** A failure with an exit code of its own. */
export class CommandError extends Error {
  readonly exitCode: number;

  constructor(exitCode: number, message: string) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** The command line itself is wrong. */
export class UsageError extends CommandError {
  constructor(message: string) {
    super(EXIT.usage, message);
  }
}

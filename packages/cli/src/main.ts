import { Command, CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { messageOf } from "@pstdio/plumbing/errors";
import manifest from "../package.json" with { type: "json" };
import { CommandError, EXIT, UsageError } from "./command.ts";
import { adoptCommand } from "./commands/adopt.ts";
import { allowedCommand } from "./commands/allowed.ts";
import { answerCommand } from "./commands/answer.ts";
import { attachCommand } from "./commands/attach.ts";
import { clickCommand } from "./commands/click.ts";
import { execsCommand } from "./commands/execs.ts";
import { explainCommand } from "./commands/explain.ts";
import { exportCommand } from "./commands/export.ts";
import { keyCommand } from "./commands/key.ts";
import { killCommand } from "./commands/kill.ts";
import { logCommand } from "./commands/log.ts";
import { lsCommand } from "./commands/ls.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { newCommand } from "./commands/new.ts";
import { readCommand } from "./commands/read.ts";
import { rmCommand } from "./commands/rm.ts";
import { continueCommand, runCommand } from "./commands/run.ts";
import { screenCommand } from "./commands/screen.ts";
import { sendCommand } from "./commands/send.ts";
import { serveCommand } from "./commands/serve.ts";
import { signalCommand } from "./commands/signal.ts";
import { stdioCommand } from "./commands/stdio.ts";
import { submitCommand } from "./commands/submit.ts";
import { typeCommand } from "./commands/type.ts";
import { waitCommand } from "./commands/wait.ts";
import { escapeControlsByLine } from "./escape-controls.ts";
import { requireUtf8Arguments } from "./utf8-only.ts";

/** In the order that help lists them. */
const COMMANDS: CommandUnknownOpts[] = [
  serveCommand,
  newCommand,
  lsCommand,
  runCommand,
  continueCommand,
  adoptCommand,
  submitCommand,
  sendCommand,
  typeCommand,
  keyCommand,
  clickCommand,
  answerCommand,
  readCommand,
  screenCommand,
  waitCommand,
  explainCommand,
  attachCommand,
  logCommand,
  execsCommand,
  exportCommand,
  signalCommand,
  killCommand,
  rmCommand,
  allowedCommand,
  mcpCommand,
  stdioCommand,
];

/** Runs a command line, and sets the process's exit code. */
export async function main(args: string[]): Promise<void> {
  const program = new Command("pstdio-term")
    .version(manifest.version, "-v, --version", "Show the version")
    .helpOption("-h, --help", "Show this help")
    .helpCommand(false)
    .addHelpText(
      "after",
      "\nOptions go after a command's name. Every command takes:\n  --state-dir <folder>  Folder for state",
    )
    .enablePositionalOptions()
    .configureHelp({ sortOptions: true })
    .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, "").trimEnd()) })
    .showHelpAfterError('Run "pstdio-term --help" for usage.')
    .exitOverride()
    .hook("preAction", (_, command) => refuseMissingValues(command, args));
  for (const command of COMMANDS) {
    command
      .copyInheritedSettings(program)
      .version(manifest.version, "-v, --version", "Show the version")
      .showHelpAfterError(`Run "pstdio-term ${command.name()} --help" for usage.`);
    program.addCommand(command);
  }

  try {
    requireUtf8Arguments(args);
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    // Commander has already printed its help, its version or its complaint.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
    else {
      complain(messageOf(error));
      process.exitCode = error instanceof CommandError ? error.exitCode : EXIT.failed;
    }
  }
}

function complain(message: string): void {
  console.error(`pstdio-term: ${escapeControlsByLine(message)}`);
}

/** When a script's variable is unset, its option gets an empty value, or takes the next option as its value. */
function refuseMissingValues(command: CommandUnknownOpts, args: string[]): void {
  // The operands may be another program's command line, with options of the same names.
  const own = args.slice(0, command.name() === "new" ? args.length - command.args.length : undefined);
  for (const { long, required } of command.options) {
    const isMissing = (arg: string, at: number): boolean =>
      arg === `${long}=` || (arg === long && /^(?:--|$)/.test(own[at + 1] ?? ""));
    if (required && own.some(isMissing)) throw new UsageError(`${long} needs a value`);
  }
}

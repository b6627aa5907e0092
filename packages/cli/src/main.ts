import { messageOf } from "@pstdio/rpc/internal";
import manifest from "../package.json" with { type: "json" };
import { parseArguments, sharedOptions } from "./arguments.ts";
import { type Command, UsageError } from "./command.ts";
import { serveCommand } from "./commands/serve.ts";
import { commandHelp, programHelp } from "./help.ts";

const EXIT = { done: 0, failed: 1, usage: 2 };

const commands = new Map<string, Command>([["serve", serveCommand]]);

/** Runs a command line, and gives the exit code. */
export async function main(args: string[]): Promise<number> {
  const [name = ""] = args;
  const command = commands.get(name);
  try {
    if (!command && /^[^-]/.test(name)) throw new UsageError(`unknown command ${JSON.stringify(name)}`);
    const options = { ...command?.options, ...sharedOptions };
    const invocation = parseArguments(command ? args.slice(1) : args, options);

    if (invocation.switches.has("help")) {
      console.log(command ? commandHelp(name, command.summary, options) : programHelp(commands, options));
    } else if (invocation.switches.has("version")) {
      console.log(manifest.version);
    } else if (command) {
      await command.run(invocation);
    } else {
      throw new UsageError(`a command is needed: ${[...commands.keys()].join(", ")}`);
    }
    return EXIT.done;
  } catch (error) {
    console.error(`pstdio-term: ${messageOf(error)}`);
    if (!(error instanceof UsageError)) return EXIT.failed;
    console.error(`Run "pstdio-term ${command ? `${name} ` : ""}--help" for usage.`);
    return EXIT.usage;
  }
}

import { messageOf } from "@pstdio/rpc/internal/errors";
import manifest from "../package.json" with { type: "json" };
import { commandHelp, parseArguments, programHelp, sharedOptions } from "./arguments.ts";
import { type Command, CommandError, EXIT, UsageError } from "./command.ts";
import { escapeControlsByLine } from "./escape-controls.ts";

/** A command's code is loaded only when it is named, so that help and the short commands start quickly. */
// biome-ignore format: a table
const commands = new Map<string, { summary: string; load(): Promise<Command> }>([
  ["serve", { summary: "Serve the dashboard and print its link", load: async () => (await import("./commands/serve.ts")).serveCommand }],
  ["new", { summary: "Start a program in a background session and print its id", load: async () => (await import("./commands/new.ts")).newCommand }],
  ["ls", { summary: "List the sessions, newest first", load: async () => (await import("./commands/ls.ts")).lsCommand }],
  ["run", { summary: "Run a command in a shell's session, and exit with its code", load: async () => (await import("./commands/run.ts")).runCommand }],
  ["submit", { summary: "Enter a line, wait for the answer, and print it", load: async () => (await import("./commands/submit.ts")).submitCommand }],
  ["send", { summary: "Paste text, or standard input, and press Enter", load: async () => (await import("./commands/send.ts")).sendCommand }],
  ["type", { summary: "Type text as keys", load: async () => (await import("./commands/type.ts")).typeCommand }],
  ["key", { summary: "Press keys, such as enter, up, escape or ctrl+c", load: async () => (await import("./commands/key.ts")).keyCommand }],
  ["click", { summary: "Click a text or a cell", load: async () => (await import("./commands/click.ts")).clickCommand }],
  ["answer", { summary: "Choose from the menu that a session is showing", load: async () => (await import("./commands/answer.ts")).answerCommand }],
  ["read", { summary: "Print a session's output as plain text", load: async () => (await import("./commands/read.ts")).readCommand }],
  ["screen", { summary: "Print a session's screen as plain text", load: async () => (await import("./commands/screen.ts")).screenCommand }],
  ["wait", { summary: "Wait for text, quiet, input, a menu or the exit", load: async () => (await import("./commands/wait.ts")).waitCommand }],
  ["attach", { summary: "Put this terminal on a session; Ctrl-] leaves it", load: async () => (await import("./commands/attach.ts")).attachCommand }],
  ["export", { summary: "Print a session's history as an asciicast recording", load: async () => (await import("./commands/export.ts")).exportCommand }],
  ["kill", { summary: "End sessions and delete their history", load: async () => (await import("./commands/kill.ts")).killCommand }],
  ["allowed", { summary: 'List the "always" answers, or take one back', load: async () => (await import("./commands/allowed.ts")).allowedCommand }],
  ["mcp", { summary: "Give an agent terminals, as an MCP server on stdio", load: async () => (await import("./commands/mcp.ts")).mcpCommand }],
]);

/** Runs a command line, and gives the exit code. */
export async function main(args: string[]): Promise<number> {
  const [name = ""] = args;
  const listed = commands.get(name);
  try {
    if (!listed && /^[^-]/.test(name)) throw new UsageError(`unknown command ${JSON.stringify(name)}`);
    const command = await listed?.load();
    const syntax = { ...command, options: { ...command?.options, ...sharedOptions } };
    const invocation = parseArguments(listed ? args.slice(1) : args, syntax);

    if (invocation.switches.has("help")) {
      console.log(listed ? commandHelp(name, listed.summary, syntax) : programHelp(commands, sharedOptions));
    } else if (invocation.switches.has("version")) {
      console.log(manifest.version);
    } else if (command) {
      const exitCode = await command.run(invocation);
      if (typeof exitCode === "number") return exitCode;
    } else {
      throw new UsageError(`a command is needed: ${[...commands.keys()].join(", ")}`);
    }
    return EXIT.done;
  } catch (error) {
    console.error(`pstdio-term: ${escapeControlsByLine(messageOf(error))}`);
    if (error instanceof UsageError) console.error(`Run "pstdio-term ${listed ? `${name} ` : ""}--help" for usage.`);
    return error instanceof CommandError ? error.exitCode : EXIT.failed;
  }
}

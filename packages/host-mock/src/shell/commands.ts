export const CLEAR_SCREEN = "\x1b[H\x1b[2J";

/** What a command can see and do. */
export interface CommandContext {
  readonly size: { cols: number; rows: number };
  print(text: string): void;
  exit(status: number): void;
}

interface Command {
  summary: string;
  run(args: string[], shell: CommandContext): void;
}

const COLOURS = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
const sample = (first: number): string => COLOURS.map((name, i) => `\x1b[${first + i}m${name}\x1b[0m`).join(" ");

function help(_args: string[], { print }: CommandContext): void {
  for (const [name, { summary }] of COMMANDS) print(`${name.padEnd(8)}${summary}\n`);
}

function exit([status = "0"]: string[], shell: CommandContext): void {
  if (/^\d+$/.test(status) && Number(status) <= 255) shell.exit(Number(status));
  else shell.print(`exit: the status must be an integer from 0 to 255, got ${status}\n`);
}

const COMMANDS = new Map<string, Command>([
  ["help", { summary: "list the commands", run: help }],
  ["echo", { summary: "print the arguments", run: (args, { print }) => print(`${args.join(" ")}\n`) }],
  ["clear", { summary: "clear the screen", run: (_, { print }) => print(CLEAR_SCREEN) }],
  ["colors", { summary: "show the 16 colours", run: (_, { print }) => print(`${sample(30)}\n${sample(90)}\n`) }],
  ["size", { summary: "print columns x rows", run: (_, { print, size }) => print(`${size.cols}x${size.rows}\n`) }],
  ["exit", { summary: "leave, with a status if given", run: exit }],
]);

/** Runs one line, and gives its exit code. Words are split at spaces: there are no quotes, variables or pipes. */
export function runCommand(line: string, shell: CommandContext): number {
  const [name, ...args] = line.trim().split(/ +/);
  if (!name) return 0;
  const command = COMMANDS.get(name);
  if (command) command.run(args, shell);
  else shell.print(`${name}: command not found (try help)\n`);
  return command ? 0 : 127;
}

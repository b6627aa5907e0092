import type { Command, Option } from "./command.ts";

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

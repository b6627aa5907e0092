import { resolve } from "node:path";
import { MAX_COLS, MAX_ROWS } from "@pstdio/contract";
import { wholeNumber } from "../arguments.ts";
import { type Command, UsageError } from "../command.ts";
import { print } from "../print.ts";
import { withTerminal } from "../sessions.ts";

export const newCommand: Command = {
  operands: ["[program]", "[argument]..."],
  takesCommandLine: true,
  options: {
    name: { value: "name", help: "A label to use in place of its id" },
    cwd: { value: "folder", help: "Folder to start in (default: this one)" },
    cols: { value: "number", help: "Width (default: 80)" },
    rows: { value: "number", help: "Height (default: 24)" },
    env: { value: "name=value", help: "Set a variable; may be repeated" },
  },

  async run(invocation) {
    const { operands, values, lists } = invocation;
    const [program = process.env.SHELL || process.env.COMSPEC || "sh", ...args] = operands;
    const options = {
      args,
      name: values.name,
      cwd: resolve(values.cwd ?? "."),
      cols: wholeNumber(invocation, "cols", 1, MAX_COLS),
      rows: wholeNumber(invocation, "rows", 1, MAX_ROWS),
      env: lists.env && Object.fromEntries(lists.env.map(variable)),
    };
    await withTerminal(invocation, async (terminal) => {
      const handle = await terminal.spawn(program, options);
      if (!handle) throw new Error(`${program} was not allowed to run`);
      handle.detach();
      await print(`${handle.id}\n`);
    });
  },
};

function variable(setting: string): [string, string] {
  const at = setting.indexOf("=");
  if (at < 1) throw new UsageError(`--env must be name=value, got ${JSON.stringify(setting)}`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}

import { sessionCommand } from "../command.ts";
import { printJson, printLines } from "../print.ts";
import { askSession } from "../short-calls.ts";

export const explainCommand = sessionCommand("explain", "Say whether a program is working or waiting, and why")
  .option("--json", "Print JSON")
  .action(async (id, { json, stateDir }) => {
    const explanation = await askSession({ stateDir }, id, (handle) => handle.explain());
    await (json ? printJson(explanation) : printLines(explanation.text));
  });

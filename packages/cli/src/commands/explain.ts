import { sessionCommand } from "../command.ts";
import { printJson, printLines } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const explainCommand = sessionCommand("explain", "Say whether a program is working or waiting, and why")
  .option("--json", "Print JSON")
  .action((id, { json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const explanation = await (await findSession(terminal, id)).explain();
      await (json ? printJson(explanation) : printLines(explanation.text));
    }),
  );

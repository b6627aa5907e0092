import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { timeoutOption } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const submitCommand = sessionCommand("submit", "Enter a line, wait for the answer, and print it")
  .argument("<text>", "The line to enter")
  .option("--until <text>", "End the turn only when it prints this")
  .option("--force", "Press Enter even on a menu")
  .addOption(timeoutOption(TURN_TIMEOUT_MS))
  .option("--json", "Print JSON")
  .action((id, text, { json, stateDir, ...options }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const turn = await (await findRunning(terminal, id)).submit(text, options);
      await (json ? printJson(turn) : printLines(turn.text).then(() => warnOfCut(turn)));
    }),
  );

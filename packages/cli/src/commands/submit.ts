import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { screenShows } from "@pstdio/terminal-rules/screen";
import { timeoutOption } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

/** What to run when `submit` has refused, by the reason. */
const ADVICE: Record<string, string> = {
  menu: 'Use "pstdio-term answer"',
  "no-text-input": 'Use "pstdio-term key" or "pstdio-term type"',
  "line-in-use": 'Wait for them to finish, drop their text with "pstdio-term key <id> ctrl+c"',
};

export const submitCommand = sessionCommand("submit", "Enter a line, wait for the answer, and print it")
  .argument("<text>", "The line to enter")
  .option("--until <text>", "End the turn only when it prints this")
  .option("--force", "Type and press Enter even where no text is wanted")
  .addOption(timeoutOption(TURN_TIMEOUT_MS))
  .option("--json", "Print JSON")
  .action((id, text, { json, stateDir, ...options }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const handle = await findRunning(terminal, id);
      const turn = await handle.submit(text, options).catch(async (error) => {
        const advice = isRpcError(error) && ADVICE[error.reason ?? ""];
        if (!advice) throw error;
        const shown = screenShows(await handle.getScreen());
        throw new Error(`${messageOf(error.cause)}. ${advice}, or pass --force. ${shown}`);
      });
      if (turn.incomplete && !json) console.error("pstdio-term: the program is waiting for the rest of the input");
      if (turn.prompt?.truncated && !json)
        console.error("pstdio-term: a menu is waiting, and a part of what it asks may be out of sight");
      await (json ? printJson(turn) : printLines(turn.text).then(() => warnOfCut(turn)));
    }),
  );

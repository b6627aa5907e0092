import { Option } from "@commander-js/extra-typings";
import { MAX_COLS, MAX_ROWS, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import { clickTarget } from "@pstdio/terminal-rules/session";
import { timeoutOption, wholeNumber } from "../arguments.ts";
import { sessionCommand, UsageError } from "../command.ts";
import { invalidAsUsage } from "../sessions.ts";
import { sendInput } from "../short-calls.ts";

export const clickCommand = sessionCommand("click", "Click a text or a cell")
  .argument("[text]", "A text on the screen")
  .option("--x <column>", "With --y, a cell in place of a text, counted from 0", wholeNumber(0, MAX_COLS))
  .option("--y <row>", "The cell's row", wholeNumber(0, MAX_ROWS))
  .addOption(
    new Option("--button <name>", "The button").choices(["left", "middle", "right"] as const).default("left" as const),
  )
  .addOption(timeoutOption(WAIT_TIMEOUT_MS))
  .action(async (id, text, { x, y, button, timeoutMs, stateDir }) => {
    const target = clickTarget(text, x, y);
    if (!target) throw new UsageError("either a text or both --x and --y are needed");
    await sendInput({ stateDir }, id, (handle) => handle.click(target, { button, timeoutMs }).catch(invalidAsUsage));
  });

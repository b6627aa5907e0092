import { MAX_COLS, MAX_ROWS, WAIT_TIMEOUT_MS } from "@pstdio/contract";
import type { ClickOptions } from "@pstdio/sdk/terminal";
import { clickTarget, timeoutOf, timeoutOption, wholeNumber } from "../arguments.ts";
import { type Command, UsageError } from "../command.ts";
import { findRunning, invalidAsUsage, withTerminal } from "../sessions.ts";

export const clickCommand: Command = {
  operands: ["<id>", "[text]"],
  options: {
    x: { value: "column", help: "With --y, a cell in place of a text, counted from 0" },
    y: { value: "row", help: "The cell's row" },
    button: { value: "name", help: "left (the default), middle or right" },
    "timeout-ms": timeoutOption(WAIT_TIMEOUT_MS),
  },

  async run(invocation) {
    const [id, text] = invocation.operands;
    const [x, y] = [wholeNumber(invocation, "x", 0, MAX_COLS), wholeNumber(invocation, "y", 0, MAX_ROWS)];
    const target = clickTarget(text, x, y);
    if (!target) throw new UsageError("either a text or both --x and --y are needed");
    const options = { button: invocation.values.button as ClickOptions["button"], timeoutMs: timeoutOf(invocation) };
    await withTerminal(invocation, async (terminal) =>
      (await findRunning(terminal, id)).click(target, options).catch(invalidAsUsage),
    );
  },
};

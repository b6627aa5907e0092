import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { timeoutOf, timeoutOption } from "../arguments.ts";
import type { Command } from "../command.ts";
import { jsonOption, printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const submitCommand: Command = {
  operands: ["<id>", "<text>"],
  options: {
    until: { value: "text", help: "End the turn only when it prints this" },
    force: { help: "Press Enter even on a menu" },
    "timeout-ms": timeoutOption(TURN_TIMEOUT_MS),
    json: jsonOption,
  },

  run(invocation) {
    const { operands, values, switches } = invocation;
    const options = { until: values.until, force: switches.has("force"), timeoutMs: timeoutOf(invocation) };
    return withTerminal(invocation, async (terminal) => {
      const turn = await (await findRunning(terminal, operands[0])).submit(operands[1] ?? "", options);
      await (switches.has("json") ? printJson(turn) : printLines(turn.text).then(() => warnOfCut(turn)));
    });
  },
};

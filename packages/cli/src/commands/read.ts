import { MAX_READ_CHARS } from "@pstdio/contract";
import { wholeNumber } from "../arguments.ts";
import type { Command } from "../command.ts";
import { print, printJson } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const readCommand: Command = {
  operands: ["<id>"],
  options: {
    since: { value: "offset", help: "Start at the seq of an earlier read" },
    "max-chars": { value: "number", help: "Print one page of at most this much" },
    json: { help: "Print one page as { text, seq, truncated? }" },
  },

  run(invocation) {
    const since = wholeNumber(invocation, "since", 0, Number.MAX_SAFE_INTEGER) ?? 0;
    const maxChars = wholeNumber(invocation, "max-chars", 1, MAX_READ_CHARS);
    return withTerminal(invocation, async (terminal) => {
      const handle = await findSession(terminal, invocation.operands[0]);
      if (invocation.switches.has("json")) return printJson(await handle.read({ since, maxChars }));
      // The end is fixed first, so that a program that keeps printing cannot make this endless.
      const { seq: end } = await handle.read({ since: Number.MAX_SAFE_INTEGER });
      for (let at = since; at < end; ) {
        const page = await handle.read({ since: at, maxChars: maxChars ?? MAX_READ_CHARS });
        await print(page.text);
        if (maxChars && page.truncated)
          return console.error(`pstdio-term: more follows; go on with --since ${page.seq}`);
        at = page.seq > at ? page.seq : end;
      }
    });
  },
};

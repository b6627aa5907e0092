import { MAX_MCP_TEXT_CHARS } from "@pstdio/contract";
import * as z from "zod";
import { id, timeoutMs } from "./arguments.ts";
import type { Register } from "./register.ts";
import type { Sessions } from "./sessions.ts";
import { joined, NOTHING_NEW, pageText } from "./text.ts";
import { BRIEF, update, wholeScreen } from "./updates.ts";
import { explained, waitForText } from "./waits.ts";

const STATES = {
  input: { input: true },
  menu: { prompt: true },
  exit: { exit: true },
  quiet: { quietMs: 1000 },
} as const;

/** A page, with room left in the result for the lines that tell of a gap and how to go on. */
const MAX_PAGE_CHARS = MAX_MCP_TEXT_CHARS - 150;

const since = z.number().int().min(0).optional();

/** The tools that only read from a session. */
export function addReadingTools(tool: Register, sessions: Sessions): void {
  tool(
    "read",
    {
      description:
        "Get a session's output that you have not seen yet. With since, get a page of its whole output from that offset on instead; 0 is the start. It still works after the program exits.",
      input: { id, since, maxChars: z.number().int().min(1).max(MAX_PAGE_CHARS).optional() },
      readOnly: true,
    },
    async ({ id, since, maxChars }, signal) => {
      const session = await sessions.get(id);
      if (since === undefined && maxChars === undefined) return (await update(session)) || NOTHING_NEW;
      const { told, handle } = session;
      const from = since ?? told.seq;
      const page = await handle.read({ since: from, maxChars: maxChars ?? MAX_PAGE_CHARS, signal });
      const { seq, truncated } = page;
      if (from <= told.seq) told.seq = Math.max(told.seq, seq);
      return (
        joined(pageText(page).trimEnd(), truncated && `[More follows; call read with since: ${seq}]`) ||
        "Nothing was printed."
      );
    },
  );

  tool(
    "screen",
    {
      description:
        "Get the whole screen of a session, as plain text, with the options of any menu that is waiting. Other results hold only what is new, so you need this only to look again. To wait for a change, call wait rather than repeating this.",
      input: { id, scrollback: z.boolean().default(false).describe("Include the lines that have scrolled off.") },
      readOnly: true,
    },
    async ({ id, scrollback }) => wholeScreen(await sessions.get(id), scrollback),
  );

  tool(
    "wait",
    {
      description:
        "Wait for something in a session, and get what is new. Give at most one of text, regex and state; with none, it waits until the program wants input. Text that was printed earlier counts, even if it has scrolled away. A timeout leaves the program running, so you can wait again.",
      input: {
        id,
        text: z.string().min(1).optional().describe("Exact text."),
        regex: z
          .string()
          .min(1)
          .optional()
          .describe("A JavaScript pattern, without slashes. ^ and $ match at each line."),
        onlyNew: z.boolean().default(false).describe("Look for the text only in output that you have not seen yet."),
        state: z
          .enum(["input", "menu", "exit", "quiet"])
          .optional()
          .describe("The program wants input, shows a menu, has exited, or has drawn nothing for a second."),
        timeoutMs,
      },
      readOnly: true,
    },
    async ({ id, text, regex, onlyNew, state, timeoutMs }, signal) => {
      if ([text, regex, state].filter(Boolean).length > 1) throw new Error("Give only one of text, regex and state.");
      const session = await sessions.get(id);
      const wanted = regex ? new RegExp(regex, "m") : text;
      if (wanted) {
        const since = onlyNew ? session.told.seq : undefined;
        const line = await explained(session, waitForText(session, wanted, { since, timeoutMs, signal }));
        const latest = await update(session, { chars: BRIEF });
        return joined(!latest.includes(line) && `Found: ${line}`, latest) || "Found.";
      }
      await explained(session, session.handle.waitFor(STATES[state ?? "input"], { timeoutMs, signal }));
      if (state === "exit") await session.exited;
      // Whoever waits for a menu wants its options, even if an earlier result had them.
      if (state === "menu") session.told.picture = undefined;
      return (await update(session)) || NOTHING_NEW;
    },
  );
}

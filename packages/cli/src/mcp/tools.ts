import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { MAX_MCP_KEYS, MAX_MCP_WAIT_MS, MCP_WAIT_MS } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { z } from "zod";
import { toolsOn } from "./register.ts";
import type { Sessions } from "./sessions.ts";
import { execText, listText, sessionText, turnText } from "./text.ts";
import { explained, settle, waitForPattern } from "./waits.ts";

/** How long a program gets to ask for input before its screen is shown anyway. A server never asks. */
const SETTLE_MS = { start: 5000, input: 2000 };

const STATES = {
  input: { input: true },
  menu: { prompt: true },
  exit: { exit: true },
  quiet: { quietMs: 1000 },
} as const;

const id = z.string().describe("The session's id, from spawn or list.");
const cwd = z.string().optional().describe("The working folder. The default is the server's.");
const timeoutMs = z
  .number()
  .int()
  .min(1)
  .max(MAX_MCP_WAIT_MS)
  .default(MCP_WAIT_MS)
  .describe("Many clients give up on a call after 60000.");

export function addTools(
  server: McpServer,
  { terminal, sessions, allowed }: { terminal: TerminalApi; sessions: Sessions; allowed: string[] },
): void {
  const allowance = `Only these programs are allowed: ${allowed.join(", ")}.`;
  const tool = toolsOn(server, allowance);

  tool(
    "exec",
    {
      description: `Run a shell command line to its end, with no terminal and no input, and get its exit code and output. It is killed at the timeout, so use spawn for anything slow or interactive. ${allowance} They, and cd, may be joined by &&, ||, ; or |. Substitutions, assignments, redirections to files and line breaks between commands are refused.`,
      input: { command: z.string(), cwd, timeoutMs },
    },
    async ({ command, ...options }, signal) => {
      const result = await terminal.exec(command, { ...options, signal });
      if (!result) throw new RpcError("denied", "The command was denied");
      if (result.timedOut) throw new Error(execText(result));
      return execText(result);
    },
  );

  tool(
    "spawn",
    {
      description: `Start a program on a terminal of its own: a REPL, a full-screen program, a wizard, a server or a long build. Returns the session's id and first screen. Drive it with submit, key and answer, and kill it when you are done. The user may watch it and type into it. ${allowance}`,
      input: {
        program: z.string().describe("The program alone, with no arguments."),
        args: z.array(z.string()).optional().describe("Passed as they are, with no shell."),
        cwd,
        cols: z.number().int().default(120),
        rows: z.number().int().default(24),
      },
    },
    async ({ program, ...options }, signal) => {
      const session = await sessions.start(program, options);
      try {
        await settle(session, SETTLE_MS.start, signal);
        return `Session ${session.handle.id}\n${await sessionText(session)}`;
      } catch (error) {
        // The caller will never learn its id.
        await session.handle.kill();
        throw error;
      }
    },
  );

  tool(
    "submit",
    {
      description:
        "Type text into a session, press Enter, and wait until the program wants input again or exits. Returns why the turn ended, what it printed, and the screen. There is no need to sleep or poll. After a timeout the program is still at work: call wait rather than submitting again.",
      input: {
        id,
        text: z.string().describe("Without a final newline."),
        until: z
          .string()
          .min(1)
          .optional()
          .describe("End the turn only when it prints this exact text. For a program that works behind a live prompt."),
        timeoutMs,
      },
    },
    async ({ id, text, ...options }, signal) => {
      const session = await sessions.get(id);
      return turnText(session, await explained(session, session.handle.submit(text, { ...options, signal })));
    },
  );

  tool(
    "key",
    {
      description:
        "Press keys in a session, in order, and get the screen. For full-screen programs, tick boxes, y/n questions, and ctrl+c to interrupt. Prefer submit for a line of text and answer for a menu.",
      input: {
        id,
        keys: z
          .array(z.string())
          .min(1)
          .max(MAX_MCP_KEYS)
          .describe(
            "Each is one character, or enter, tab, shift+tab, escape, space, backspace, delete, insert, up, down, left, right, home, end, pageup, pagedown, f1 to f12, ctrl+<letter> or alt+<key>.",
          ),
      },
    },
    async ({ id, keys }, signal) => {
      const session = await sessions.get(id);
      for (const [sent, key] of keys.entries()) {
        signal.throwIfAborted();
        await session.handle.key(key).catch((cause) => {
          throw new Error(`Sent ${sent} of ${keys.length} keys. ${messageOf(cause)}`, { cause });
        });
      }
      await settle(session, SETTLE_MS.input, signal);
      return sessionText(session);
    },
  );

  tool(
    "screen",
    {
      description:
        "Read what a session shows now, as plain text, with the options of any menu that is waiting. It still works after the program exits. To wait for a change, call wait rather than repeating this.",
      input: { id, scrollback: z.boolean().default(false).describe("Include the lines that have scrolled off.") },
      readOnly: true,
    },
    async ({ id, scrollback }) => sessionText(await sessions.get(id), scrollback),
  );

  tool(
    "wait",
    {
      description:
        "Wait for something in a session, and get the screen. Give at most one of text, regex and state; with none, it waits until the program wants input. What is already on the screen counts. A timeout leaves the program running, so you can wait again.",
      input: {
        id,
        text: z.string().min(1).optional().describe("Exact text on the screen."),
        regex: z
          .string()
          .min(1)
          .optional()
          .describe("A JavaScript pattern, without slashes. ^ and $ match at each line."),
        state: z
          .enum(["input", "menu", "exit", "quiet"])
          .optional()
          .describe("The program wants input, shows a menu, has exited, or has drawn nothing for a second."),
        timeoutMs,
      },
      readOnly: true,
    },
    async ({ id, text, regex, state, timeoutMs }, signal) => {
      if ([text, regex, state].filter(Boolean).length > 1) throw new Error("Give only one of text, regex and state.");
      const session = await sessions.get(id);
      const waiting = regex
        ? waitForPattern(session, regex, { timeoutMs, signal })
        : session.handle.waitFor(text ? { text } : STATES[state ?? "input"], { timeoutMs, signal });
      await explained<unknown>(session, waiting);
      if (state === "exit") await session.exited;
      return sessionText(session);
    },
  );

  tool(
    "answer",
    {
      description:
        "Choose from the menu that a session is showing, and get the next screen. Use it when a result says that a menu is waiting. If an option has scrolled out of view, press down with key until it is listed.",
      input: {
        id,
        index: z.number().int().min(0).describe("From 0, as the result lists it; not the program's own number."),
      },
    },
    async ({ id, index }, signal) => {
      const session = await sessions.get(id);
      const chosen = await session.handle.answerPrompt(index);
      if (chosen === null) throw new Error(`No menu is waiting, so nothing was sent.\n${await sessionText(session)}`);
      await settle(session, SETTLE_MS.input, signal);
      return `Chose ${JSON.stringify(chosen)}.\n${await sessionText(session)}`;
    },
  );

  tool(
    "list",
    { description: "List your sessions, running ones first: id, state and command.", input: {}, readOnly: true },
    async () => listText(await terminal.listSessions()),
  );

  tool(
    "kill",
    {
      description:
        "End a session's program. Its history stays for the user. To only interrupt it, send ctrl+c with key.",
      input: { id },
    },
    async ({ id }) => {
      const { handle, exited } = await sessions.get(id);
      await handle.kill();
      await exited;
      return `Session ${id} has ended.`;
    },
  );
}

import { MCP_WAIT_MS } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import * as z from "zod";
import { cwd, id, timeoutMs } from "./arguments.ts";
import { addInputTools } from "./input-tools.ts";
import { addReadingTools } from "./reading-tools.ts";
import { registerIn } from "./register.ts";
import { Sessions } from "./sessions.ts";
import type { TerminalTool } from "./terminal-tool.ts";
import { execText, joined, listText } from "./text.ts";
import { BRIEF, update } from "./updates.ts";
import { settle } from "./waits.ts";

export type { TerminalTool };

/** How long a new program gets to ask for input before its output is shown anyway. A server never asks. */
const START_MS = 5000;

/** What `exec` runs with nobody to ask, in each kind of shell. */
const POSIX_RULES =
  "They, and cd, may be joined by &&, ||, ; or |. Substitutions, assignments, redirections to files and line breaks between commands are refused.";
const CMD_RULES =
  "The line must be one of them with plain words after it. Quotes, variables, redirections and joined commands are refused: pass cwd in place of cd, and use spawn for other arguments.";

/** What the model is told of its limits. These options enforce nothing: the grant and the provider do that. */
export interface TerminalToolsOptions {
  /** The programs that run without asking, as in the grant's `terminalCommandPrefixes`. */
  allowed?: readonly string[] | undefined;
  /** Sentences about where programs run, so that the model does not take a sandbox for a broken machine. */
  note?: string | undefined;
}

/** The tools of one conversation. They remember what the model has been told, and give it only what is new. */
export interface TerminalTools extends Array<TerminalTool> {
  /** Kills the programs that these tools started, and leaves their histories. */
  close(options?: {
    /** Leaves the programs running, and only waits for those that are starting. */
    keep?: boolean;
  }): Promise<void>;
}

/**
 * Gives the tools of `pstdio-term mcp`, for a model in your own process. The model can do whatever `terminal` can, so
 * give it one with a narrow grant, or one in a sandbox. Call this once for each conversation.
 */
export function terminalTools(terminal: TerminalApi, { allowed, note }: TerminalToolsOptions = {}): TerminalTools {
  if (typeof terminal?.spawn !== "function") {
    throw new RpcError("invalid", "terminalTools needs the terminal API, from localTerminal or createTerminalClient");
  }
  const programs = allowed && `Only these programs are allowed: ${allowed.join(", ")}.`;
  const allowance = [programs, note].filter(Boolean).join(" ");
  const lineRules = allowed ? ` ${process.platform === "win32" ? CMD_RULES : POSIX_RULES}` : "";
  const sessions = new Sessions(terminal);
  const tools: TerminalTool[] = [];
  const tool = registerIn(tools, allowance);

  tool(
    "exec",
    {
      description: `Run a shell command line to its end, with no terminal, and get its exit code and output. It is killed at the timeout, so use spawn for anything slow or interactive. ${allowance}${lineRules}`,
      input: {
        command: z.string(),
        input: z.string().optional().describe("Text for its stdin, which is otherwise empty."),
        cwd,
        timeoutMs,
      },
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
      description: `Start a program on a terminal of its own: a REPL, a full-screen program, a wizard, a server or a long build. Returns the session's id and first output. Drive it with run if it is a shell, and otherwise with submit, type, key, click and answer, and kill it when you are done. The user may watch it and type into it. ${allowance}`,
      input: {
        program: z.string().describe("The program alone, with no arguments."),
        args: z.array(z.string()).optional().describe("Passed as they are, with no shell."),
        cwd,
        name: z.string().optional().describe("A label to use in place of the id."),
        env: z
          .record(z.string(), z.string())
          .optional()
          .describe(`Variables to set, each a string.${allowed ? " Only those that the user has allowed." : ""}`),
        cols: z.number().int().default(120),
        rows: z.number().int().default(24),
      },
    },
    async ({ program, ...options }, signal) => {
      const session = await sessions.start(program, options);
      try {
        await settle(session, START_MS, signal);
        return joined(`Session ${session.handle.id}`, await update(session, session.exit ? {} : { chars: BRIEF }));
      } catch (error) {
        // A cancelled call returns no id, so nobody could end this program later.
        await session.handle.kill();
        throw error;
      }
    },
  );

  addInputTools(tool, sessions);
  addReadingTools(tool, sessions);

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
      input: {
        id,
        signal: z.string().optional().describe("The default is SIGHUP."),
        graceMs: z
          .number()
          .int()
          .min(0)
          .max(MCP_WAIT_MS)
          .optional()
          .describe("The time before SIGKILL. The default is 5000."),
      },
    },
    async ({ id, ...options }) => {
      const { handle, exited } = await sessions.get(id);
      await handle.kill(options);
      await exited;
      return `Session ${id} has ended.`;
    },
  );
  return Object.assign(tools, { close: ({ keep = false } = {}) => sessions.close({ keep }) });
}

import type { McpServer } from "@modelcontextprotocol/server";
import { MCP_WAIT_MS } from "@pstdio/contract";
import type { SandboxProviderOptions } from "@pstdio/host-node/sandbox";
import { RpcError } from "@pstdio/rpc";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { z } from "zod";
import { cwd, id, timeoutMs } from "./arguments.ts";
import { addInputTools } from "./input-tools.ts";
import { addReadingTools } from "./reading-tools.ts";
import { toolsOn } from "./register.ts";
import type { Sessions } from "./sessions.ts";
import { execText, joined, listText } from "./text.ts";
import { BRIEF, update } from "./updates.ts";
import { settle } from "./waits.ts";

/** How long a new program gets to ask for input before its output is shown anyway. A server never asks. */
const START_MS = 5000;

/** What `exec` runs with nobody to ask, in each kind of shell. */
const POSIX_RULES =
  "They, and cd, may be joined by &&, ||, ; or |. Substitutions, assignments, redirections to files and line breaks between commands are refused.";
const CMD_RULES =
  "The line must be one of them with plain words after it. Quotes, variables, redirections and joined commands are refused: pass cwd in place of cd, and use spawn for other arguments.";

interface ToolParts {
  terminal: TerminalApi;
  sessions: Sessions;
  allowed: string[] | undefined;
  sandbox: SandboxProviderOptions | undefined;
}

/** Tells the model what it can run and reach, so that it does not take the sandbox for a broken machine. */
function allowanceOf({ allowed, sandbox }: ToolParts): string {
  const programs = allowed ? `Only these programs are allowed: ${allowed.join(", ")}.` : "Every program is allowed.";
  if (!sandbox) return programs;
  const network = sandbox.network ? "" : " It has no network, but sessions can reach each other on localhost.";
  return `${programs} They run in a sandbox that can write only to ${sandbox.root} and to its own home and /tmp.${network}`;
}

export function addTools(server: McpServer, parts: ToolParts): void {
  const { terminal, sessions, allowed } = parts;
  const allowance = allowanceOf(parts);
  const lineRules = allowed ? ` ${process.platform === "win32" ? CMD_RULES : POSIX_RULES}` : "";
  const tool = toolsOn(server, allowance);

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
          .describe(allowed ? "Variables to set. Only those that the user has allowed." : "Variables to set."),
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
}

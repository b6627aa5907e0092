import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished } from "vitest";
import { root } from "../../../../scripts/workspace.js";
import { endKeeper } from "../run-cli.ts";

export const BIN = join(root, "packages/cli/dist/bin.js");

/** A state folder whose keeper ends with the test. */
export function stateFolder() {
  const stateDir = mkdtempSync(join(tmpdir(), "pstdio-mcp-"));
  onTestFinished(async () => {
    await endKeeper(stateDir);
    rmSync(stateDir, { recursive: true, force: true });
  });
  return stateDir;
}

/** The official client on the built command. Anything on stdout that is not the protocol fails the test. */
export const startMcp = (stateDir, ...flags) => startMcpWith({}, stateDir, ...flags);

/** What a client's transport needs to start the built command. */
export function serverCommand(variables, stateDir, ...flags) {
  return {
    command: process.execPath,
    args: [BIN, "mcp", "--state-dir", stateDir, "--allow", "node, echo,sleep", ...flags],
    env: { HOME: stateDir, LANG: "C.UTF-8", ...variables },
    cwd: stateDir,
  };
}

/** Like `startMcp`, with more variables for the server. */
export const startMcpWith = (variables, stateDir, ...flags) => connectMcp(serverCommand(variables, stateDir, ...flags));

export async function connectMcp(command) {
  const transport = new StdioClientTransport(command);
  const client = new Client({ name: "test", version: "1" });
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  onTestFinished(async () => {
    await client.close();
    expect(faults).toEqual([]);
  });
  await client.connect(transport);

  const expecting = (isError) => async (name, args, options) => {
    const result = await client.callTool({ name, arguments: args ?? {} }, undefined, options);
    const [{ text }] = result.content;
    expect(result.isError ?? false, text).toBe(isError);
    return text;
  };
  const call = expecting(false);
  const spawn = async (program, ...args) => /^Session (\S+)/.exec(await call("spawn", { program, args }))[1];
  return {
    client,
    pid: transport.pid,
    // Its own close() goes on to send signals, which would hide a server that ignores the end of its input.
    endInput: () => transport._process.stdin.end(),
    call,
    fail: expecting(true),
    spawn,
    async repl() {
      const id = await spawn("node");
      const turn = await call("submit", { id, text: "process.pid" });
      return { id, pid: Number(/^Output:\n(\d+)$/m.exec(turn)[1]) };
    },
  };
}

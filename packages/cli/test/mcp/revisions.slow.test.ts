// The other tests use the first official client, which knows no revision after 2025-11-25. These use its successor.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "../run-cli.ts";
import { serverCommand, stateFolder } from "./client.ts";

test.for([
  [{ pin: "2026-07-28" }, "2026-07-28"],
  ["auto", "2026-07-28"],
  ["legacy", "2025-11-25"],
])("a client in the mode %j speaks %s, with progress, cancelling and clean-up", async ([mode, revision]) => {
  const stateDir = stateFolder();
  const transport = new StdioClientTransport(serverCommand({}, stateDir));
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  const call = async (name, args, options) =>
    (await client.callTool({ name, arguments: args }, options)).content[0].text;

  const { tools } = await client.listTools();
  expect(tools[0]).toMatchObject({ name: "exec", inputSchema: { required: ["command"] } });
  const [, id] = /^Session (\S+)/.exec(await call("spawn", { program: "node" }));
  const repl = Number(/^Output:\n(\d+)$/m.exec(await call("submit", { id, text: "process.pid" }))[1]);
  expect(await call("exec", { command: "touch made" })).toContain("Nothing ran");
  expect(await call("wait", { id, txt: "42" })).toContain("txt");

  const cancel = new AbortController();
  let heard = 0;
  const command = `node -e 'fs.writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 60000)'`;
  const running = call("exec", { command, timeoutMs: 60_000 }, { signal: cancel.signal, onprogress: () => heard++ });
  const pid = () => Number(readFileSync(join(stateDir, "pid"), "utf8"));
  await expect.poll(() => heard > 0 && pid() > 0).toBe(true);
  cancel.abort();
  await expect(running).rejects.toThrow();
  await expect.poll(() => isAlive(pid())).toBe(false);

  await client.close();
  await expect.poll(() => isAlive(repl)).toBe(false);
});

import { createNodeHost } from "@pstdio/host-node";
import { terminalTools } from "@pstdio/host-node/tools";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { exitOf, mockSpawn } from "../../../../test/support/driving.ts";
import { HistoryText } from "../../web/history-text.ts";
import { sessionCli } from "../session-cli.ts";

const NOTICE = /\[\d+ bytes of output are no longer stored]/;

test("the command line says that the start of a history is missing", { timeout: 120_000 }, async () => {
  const { stateDir, start, output } = sessionCli();
  const host = createNodeHost({ stateDir, approver: async () => "once", limits: { historyBytes: 20_000 } });
  const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
  const handle = await terminal.spawn("seq", { args: ["50000"] });
  const { id } = handle;
  await exitOf(handle);
  await host.dispose();

  for (const flags of [[], ["--follow"]]) {
    const { stdout, stderr } = await start("read", id, ...flags);
    expect(stdout).toMatch(/\n50000\n$/);
    expect(stderr.split(NOTICE)).toEqual(["pstdio-term: ", "\n"]);
  }
  expect(JSON.parse(await output("read", id, "--json")).gap.from).toBe(0);
  expect(await output("export", id)).toMatch(NOTICE);
});

test("MCP and the dashboard's history say so too", async () => {
  const { terminal, handle, channel } = await mockSpawn({}, { limits: { historyBytes: 1000 } });
  await channel.emit("a line\r\n".repeat(30_000));
  const history = new HistoryText(terminal, handle.id);
  await history.update(new AbortController().signal);
  expect(history.parts[0].split("\n")[0]).toMatch(NOTICE);

  const read = terminalTools(terminal).find(({ name }) => name === "read");
  expect(await read.execute({ id: handle.id })).toMatch(NOTICE);
  expect(await read.execute({ id: handle.id, since: 0, maxChars: 100 })).toMatch(NOTICE);
});

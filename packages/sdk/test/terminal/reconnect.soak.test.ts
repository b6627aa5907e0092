import { createHash } from "node:crypto";
import { createNodeHost, serve } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { exitOf } from "../../../../test/support/driving.ts";
import { scale } from "../../../../test/support/system.ts";

async function connected() {
  const host = createNodeHost({ limits: { historyBytes: 64 * 2 ** 20 } });
  const server = await serve(host, {
    grant: { appId: "a", capabilities: ["terminal"], terminalCommandPrefixes: ["seq", "cat"] },
  });
  const sockets = [];
  class Cuttable extends WebSocket {
    constructor(...args) {
      super(...args);
      sockets.push(this);
    }
  }
  const client = createTerminalClient(() => connectToServer(server.url, { token: server.token, WebSocket: Cuttable }));
  const dispose = () => Promise.all([client.close(), server.close(), host.dispose()]);
  return { terminal: client.terminal, sockets, cut: () => sockets.at(-1).terminate(), [Symbol.asyncDispose]: dispose };
}

test("with the socket cut again and again during a flood, a handle gets exactly the program's output", async () => {
  const cuts = scale(8, 50);
  const lines = cuts * 60_000;
  await using link = await connected();
  const handle = await link.terminal.spawn("seq", { args: ["-f", "%.0f—", String(lines)] });
  const [expected, received] = [createHash("sha256"), createHash("sha256")];
  for (let n = 1; n <= lines; n++) expected.update(`${n}—\r\n`);
  let cutAt = 0;
  handle.onData((text, seq) => {
    received.update(text);
    if (seq - cutAt < 400_000 || link.sockets.length > cuts) return;
    cutAt = seq;
    link.cut();
  });
  expect([await exitOf(handle), link.sockets.length, received.digest("hex")]).toEqual([
    0,
    cuts + 1,
    expected.digest("hex"),
  ]);
});

test("a call in flight rejects with closed and is not sent again, while a wait carries on", async () => {
  await using link = await connected();
  const handle = await link.terminal.spawn("cat");
  const waiting = handle.waitFor({ text: /after.*after/s });
  const lost = handle.write("once\n");
  link.cut();
  await expect(lost).rejects.toMatchObject({ code: "closed" });
  await handle.write("after\n");
  await waiting;
  // It arrived once, as its echo and as output, or not at all.
  expect((await handle.getOutput()).split("once").length).toBeLessThanOrEqual(3);
});

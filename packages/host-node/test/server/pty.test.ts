import { createNodeHost } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import { connect, size, start } from "./client.ts";

test("a resize and a write sent straight after open reach a real shell in order", async () => {
  const client = await connect(await start(createNodeHost()));
  client.send({ type: "open", request: { ...size, command: ["sh"] } });
  client.send({ type: "resize", cols: 100, rows: 30 });
  client.write("stty size; exit 7\n");
  expect((await client.closed).code).toBe(1000);
  expect(client.text()).toContain("30 100");
  expect(client.messages.at(-1)).toEqual({ type: "exit", code: 7, signal: null });
});

test("a program that prints and exits at once loses no byte", async () => {
  const server = await start(createNodeHost());
  for (let run = 0; run < 20; run++) {
    const client = await connect(server);
    client.send({ type: "open", request: { ...size, command: ["head", "-c", "20480", "/dev/zero"] } });
    await client.closed;
    expect(client.bytes().length).toBe(20_480);
    expect(client.messages.at(-1)).toEqual({ type: "exit", code: 0, signal: null });
  }
});

test("a missing program gives an error that names it and 1011, and other sessions run on", async () => {
  const server = await start(createNodeHost());
  const [client, bystander] = [await connect(server), await connect(server)];
  await bystander.open(["sh"]);
  client.send({ type: "open", request: { ...size, command: ["no-such-program"] } });
  expect((await client.closed).code).toBe(1011);
  expect(client.messages).toEqual([{ type: "error", message: expect.stringContaining("no-such-program") }]);
  bystander.write("echo $((6 * 7))\n");
  await expect.poll(bystander.text).toContain("42");
});

test("closing the socket kills the program", async () => {
  const client = await connect(await start(createNodeHost()));
  await client.open(["sh", "-c", "echo $$; exec sleep 1000"]);
  await expect.poll(client.text).toMatch(/^\d+\r\n/);
  const probe = () => process.kill(Number.parseInt(client.text(), 10), 0);
  expect(probe()).toBe(true);
  client.socket.terminate();
  await expect
    .poll(() =>
      Promise.resolve()
        .then(probe)
        .catch(({ code }) => code),
    )
    .toBe("ESRCH");
});

test("Ctrl-C reaches a flooding program", async () => {
  const client = await connect(await start(createNodeHost()));
  await client.open(["yes"]);
  await expect.poll(() => client.all("data").length).toBeGreaterThan(10);
  client.write("\x03");
  await client.closed;
  expect(client.messages.at(-1)).toEqual({ type: "exit", code: null, signal: "SIGINT" });
});

test("a peer drives a real shell over the same route", async () => {
  const { url, token } = await start(createNodeHost());
  const bridge = createTerminalSessionBridge(createGuestHost(connectToServer(url, { token, WebSocket })));
  const session = await bridge.openSession({ ...size, command: ["sh"] });
  const chunks = [];
  session.onData((chunk) => chunks.push(chunk));
  session.write("echo $((6 * 7)); exit 2\n");
  expect(await new Promise((resolve) => session.onExit(resolve))).toEqual({ code: 2, signal: null });
  expect(Buffer.concat(chunks).toString()).toContain("42");
});

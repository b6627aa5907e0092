import { createMockHost } from "@pstdio/host-mock";
import { serve } from "@pstdio/host-node";
import { createPeer, jsonTransport } from "@pstdio/rpc";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { nodeProcess } from "../../packages/host-node/test/support/background.ts";
import { bundle, chromium, launchBrowser, serveFiles } from "../support/browser.ts";
import { appGrant } from "../support/driving.ts";
import { startProxy } from "../support/proxy.ts";

const grant = { appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: ["prog", "cat"] };
const token = "a-token-for-this-test-alone";

async function behindProxy(context, { allowedOrigins, ...link } = {}) {
  const mock = createMockHost();
  const server = await serve(mock, { token, grant, allowedOrigins });
  context.onTestFinished(() => server.close().then(mock.dispose));
  const proxy = await startProxy(context, new URL(server.url).port, link);
  const connect = () => connectToServer(proxy.origin, { token, WebSocket });
  return { mock, proxy, connect };
}

async function following(context, connect) {
  const client = createTerminalClient(connect);
  context.onTestFinished(() => client.close());
  const handle = await client.terminal.spawn("prog");
  const seen = { text: "", ends: [] };
  handle.onData((text) => void (seen.text += text));
  handle.onError((error) => seen.ends.push(error));
  handle.onExit((code) => seen.ends.push(code));
  await handle.getScreen();
  return { handle, seen };
}

describe.concurrent("a link", () => {
  test("that goes silent ends its calls, and is replaced with nothing lost", async (context) => {
    const { mock, proxy, connect } = await behindProxy(context);
    const { handle, seen } = await following(context, connect);
    const waiting = handle.waitFor({ text: "during" });
    proxy.silence();
    void mock.channels[0].emit("during ");
    const read = handle.getScreen();
    await context.expect(handle.key("a")).rejects.toMatchObject({ code: "closed", reason: "silent" });
    // Calls that only read are repeated on the new link.
    await Promise.all([waiting, read]);
    await mock.channels[0].emit("after");
    await context.expect.poll(() => seen).toEqual({ text: "during after", ends: [] });
  });

  test("that goes silent ends the calls of a plain peer too", async (context) => {
    const { proxy, connect } = await behindProxy(context);
    const peer = connect();
    await peer.call("environment.get");
    proxy.silence();
    await context.expect(peer.call("environment.get")).rejects.toMatchObject({ code: "closed", reason: "silent" });
  });

  test.for([
    [
      "down",
      ({ channel, handle }) => channel.emit(`${"x".repeat(60_000)}end`).then(() => handle.waitFor({ text: "end" })),
    ],
    ["up", ({ handle }) => handle.write("x".repeat(140_000))],
  ])("that takes 15 s over one message %s is kept", async ([direction, use], context) => {
    const { mock, proxy, connect } = await behindProxy(context, { bytesPerSecond: direction === "down" ? 4000 : 9500 });
    const { handle, seen } = await following(context, connect);
    await use({ handle, channel: mock.channels[0] });
    context.expect([proxy.connections(), seen.ends]).toEqual([1, []]);
  });

  test("to a host that is idle, and then busy for 8 s, is kept", async (context) => {
    const source = `import { createMockHost } from "../host-mock/dist/index.js";
      import { serve } from "@pstdio/host-node";
      const host = createMockHost();
      const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 8000);
      host.program("prog", (channel) => setTimeout(() => block() && channel.emit("back"), 7000));
      console.log(new URL((await serve(host, { token: "${token}", grant: ${JSON.stringify(grant)} })).url).port);`;
    const server = nodeProcess(["--input-type=module", "-e", source], { atEnd: context.onTestFinished });
    const proxy = await startProxy(context, Number(await server.line()));
    const { handle } = await following(context, () => connectToServer(proxy.origin, { token, WebSocket }));
    await handle.waitFor({ text: "back" });
    context.expect(proxy.connections()).toBe(1);
  });

  test.skipIf(!chromium)("that goes silent is replaced in Chromium", async (context) => {
    const script = await bundle(new URL("sdk-page.ts", import.meta.url));
    const site = await serveFiles({ "/": { body: '<script src="/sdk.js"></script>' }, "/sdk.js": { body: script } });
    const browser = await launchBrowser();
    context.onTestFinished(() => browser.close().then(site.close));
    const { mock, proxy } = await behindProxy(context, { allowedOrigins: [site.origin] });
    const page = await browser.newPage();
    await page.goto(site.origin);
    await page.evaluate(`(async () => {
      const { terminal } = sdk.createTerminalClient(() => sdk.connectToServer("${proxy.origin}", { token: "${token}" }));
      const handle = await terminal.spawn("prog");
      handle.onData((text) => void (document.title += text));
      await handle.getScreen();
    })()`);
    proxy.silence();
    await mock.channels[0].emit("during");
    await context.expect.poll(() => page.title(), { timeout: 30_000 }).toBe("during");
    context.expect(proxy.connections()).toBe(2);
  });
});

test("a jump of the wall clock during an outage does not end a handle", async (context) => {
  const mock = createMockHost();
  onTestFinished(() => vi.useRealTimers() && mock.dispose());
  let [peer, refusals] = [undefined, 0];
  const { seen } = await following(context, () => {
    if (peer && refusals++ < 3) {
      vi.setSystemTime(Date.now() + 11 * 60_000);
      throw new Error("no network yet");
    }
    peer = mock.connect(appGrant).peer;
    return peer;
  });
  peer.close();
  await mock.channels[0].emit("awake");
  await expect.poll(() => seen).toEqual({ text: "awake", ends: [] });
});

test("an operator whose page reloads is still an approver", async () => {
  await using mock = createMockHost({ approver: null });
  const listeners = [];
  const end = (side) => ({
    post: (message) => queueMicrotask(() => listeners[1 - side]?.(message)),
    listen: (listener) => (listeners[side] = listener) && (() => {}),
  });
  mock.accept(jsonTransport(end(0)), { appId: "person", capabilities: ["operator"] });
  await createPeer(jsonTransport(end(1))).call("environment.get");
  const reloaded = createPeer(jsonTransport(end(1)));
  await reloaded.call("environment.get");

  const spawned = createTerminalClient(mock.connect(appGrant).peer).terminal.spawn("other");
  const { ids } = await reloaded.call("approvals.pending", { version: "0" });
  await reloaded.call("approvals.answer", { id: ids[0], answer: "once" });
  expect(await spawned).not.toBeNull();
});

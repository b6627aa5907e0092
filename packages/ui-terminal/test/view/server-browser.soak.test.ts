import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { MAX_SOCKETS, UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { createNodeHost, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { WebSocket as NodeSocket } from "ws";
import { bundle, chromium, launchBrowser } from "../../../../test/support/browser.ts";
import { retainedBytes } from "../../../../test/support/memory.ts";
import { startProxy } from "../../../../test/support/proxy.ts";
import { scale, systemProgram } from "../../../../test/support/system.ts";

const vim = systemProgram("vim");
const LASTING = ["terminal", "terminal.session"];

describe.skipIf(!chromium)("connectTerminal, in Chromium", () => {
  let browser;
  let script;
  beforeAll(async () => {
    browser = await launchBrowser();
    script = await bundle(new URL("../support/server-page.ts", import.meta.url));
  });
  afterAll(() => browser?.close());

  /** An app behind a proxy that can be cut. Its page has a view for each `div`. */
  async function openApp(
    context,
    { capabilities = LASTING, isListed = true, user = "known", views = 1, options = {}, host = createNodeHost() } = {},
  ) {
    vi.stubEnv("SHELL", "/bin/bash");
    const html = `<!doctype html>${'<div style="height: 300px"></div>'.repeat(views)}<script src="/page.js"></script>`;
    const server = createServer(({ url }, response) => {
      if (url === "/page.js") response.writeHead(200, { "cache-control": "max-age=3600" }).end(script);
      else if (url.includes("/?"))
        response.writeHead(200, { "set-cookie": `user=${user}`, "content-type": "text/html; charset=utf-8" }).end(html);
      else response.writeHead(404).end();
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const proxy = await startProxy(context, server.address().port);
    const authorize = ({ headers }) => (headers.cookie === "user=known" ? { appId: "app", capabilities } : null);
    const guests = [];
    const onGuest = (guest, { request }) => guests.push(new WeakRef(guest), new WeakRef(request.socket));
    const route = await serve(host, { server, authorize, onGuest, allowedOrigins: isListed ? [proxy.origin] : [] });
    const page = await browser.newPage();
    const thrown = [];
    page.on("pageerror", (error) => thrown.push(error.message));
    context.onTestFinished(async () => {
      vi.unstubAllEnvs();
      await page.close();
      await route.close();
      await host.dispose();
      server.close().closeAllConnections();
      expect(thrown).toEqual([]);
    });
    await page.goto(`${proxy.origin}/?${new URLSearchParams({ options: JSON.stringify(options) })}`);
    const { terminal } = createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer);
    const view = page.locator(".pstdio-terminal");
    const shows = (text, at = 0) => expect.poll(() => view.nth(at).innerText()).toContain(text);
    const opened = () =>
      page
        .locator("[data-status=open]:not([data-reconnecting])")
        .nth(views - 1)
        .waitFor();
    return { page, proxy, guests, view, shows, opened, shells: () => terminal.listSessions() };
  }

  test.skipIf(!vim)("unsaved text in vim survives a reload and a cut", async (context) => {
    const { page, proxy, view, shows, opened, shells } = await openApp(context);
    await page.keyboard.type("vim -u NONE -N -n\n");
    await shows("VIM - Vi IMproved");
    await page.keyboard.type("iunsaved one");
    await shows("unsaved one");
    await page.reload();
    await shows("unsaved one");

    const mend = proxy.cut();
    await page.locator("[data-reconnecting]").waitFor();
    await shows("keys are not being sent");
    await page.keyboard.type(" lost");
    await pause(scale(0, 10_000));
    mend();
    await opened();
    await page.keyboard.type(", two");
    await shows("unsaved one, two");
    expect(await view.innerText()).not.toContain("not being sent");
    expect([await page.evaluate(() => errors), (await shells()).length]).toEqual([[], 1]);
  });

  test("each view gets its own shell back, and disposing one kills and forgets that one", async (context) => {
    const { page, view, shows, opened, shells } = await openApp(context, { views: 2 });
    await opened();
    for (const at of [0, 1]) await view.nth(at).locator("textarea").pressSequentially(`echo view-$((${at} + 1))\n`);
    await shows("view-2", 1);
    await page.reload();
    await Promise.all([shows("view-1"), shows("view-2", 1)]);
    await page.evaluate(() => views[0].dispose());
    await expect.poll(shells).toMatchObject([{ live: true }]);
  });

  test("a page that returns after its shell has expired is told so", async (context) => {
    const host = createMockHost({ clock: "manual" });
    const { page, view, shows, opened, shells } = await openApp(context, { host });
    await opened();
    const address = page.url();
    await page.goto("about:blank");
    await expect.poll(() => host.advance(UNWATCHED_SHELL_MS).then(shells)).toEqual([]);
    await page.goto(address);
    await shows("The shell expired");
    await page.keyboard.type("size");
    await expect.poll(() => view.innerText()).not.toContain("expired");
  });

  test("a page that is over its user's share of sockets says so, and opens once there is room", async (context) => {
    const { page, shows, opened } = await openApp(context);
    await opened();
    const address = new URL("/v1/terminal", page.url().replace("http", "ws"));
    await page.goto(new URL("/page.js", page.url()).href);
    const dial = () =>
      new NodeSocket(address, { headers: { cookie: "user=known" }, origin: new URL(page.url()).origin });
    const others = [];
    context.onTestFinished(() => others.forEach((socket) => void socket.terminate()));
    await expect
      .poll(async () => {
        const more = Array.from({ length: MAX_SOCKETS - others.length }, dial);
        await Promise.allSettled(more.map((socket) => once(socket, "open").then(() => others.push(socket))));
        return others.length;
      })
      .toBe(MAX_SOCKETS);
    await page.goto(new URL("/?options={}", page.url()).href);
    await shows("You have too many terminals open");
    others.pop().close();
    await opened();
  });

  test("a reload after the shell has exited gives a new one", async (context) => {
    const { page, shows, opened, shells } = await openApp(context);
    await page.keyboard.type("exit 3\n");
    await page.locator("[data-status=exited]").waitFor();
    await page.reload();
    await opened();
    await page.keyboard.type("echo $((6 * 7))\n");
    await shows("42");
    expect(await shells()).toMatchObject([{ live: true }]);
  });

  test("with only terminal.session it is a bridge's session", async (context) => {
    const { page, shows, shells } = await openApp(context, { capabilities: ["terminal.session"] });
    await page.keyboard.type("echo bridged-$((6 * 7))\n");
    await shows("bridged-42");
    expect(await shells()).toEqual([]);
  });

  test("a key that passKeys claims reaches the page and not the program", async (context) => {
    const { page, shows, opened } = await openApp(context);
    await opened();
    await page.evaluate(() => {
      views[0].update({ passKeys: ({ key }) => key === "F2" });
      addEventListener("keydown", ({ key }) => key.startsWith("F") && errors.push(key));
    });
    await page.keyboard.type("echo ready-$((1 + 1)); cat -v\n");
    await shows("ready-2");
    for (const key of ["x", "F2", "F4", "y"]) await page.keyboard.press(key);
    await shows("x^[OSy");
    expect(await page.evaluate(() => errors)).toEqual(["F2"]);
  });

  test.for([
    ["a wrong path", { options: { path: "/ide/terminal" } }, /no terminal at http.*\/ide\/terminal\. Check the path/],
    ["a refused login", { user: "stranger" }, /not signed in/],
    ["a refused token", { user: "stranger", options: { token: "old" } }, /refused the token/],
    ["a refused token under server", { user: "stranger", options: { server: { token: "old" } } }, /refused the token/],
    ["a wrong path under server", { options: { server: { path: "/ide/terminal" } } }, /no terminal at http.*\/ide\//],
    ["a foreign origin", { isListed: false }, /no connections from http:.*allowedOrigins/],
  ])("%s has its own message", async ([, app, message], context) => {
    const { page, view, shells } = await openApp(context, app);
    await page.locator("[data-status=error]").waitFor();
    expect(await view.getByRole("status").innerText()).toMatch(message);
    expect(await page.evaluate(() => errors)).toEqual([expect.stringMatching(message)]);
    expect(await shells()).toEqual([]);
  });

  test("a server that is down says so, and the shell comes when it is back", async (context) => {
    await using host = createNodeHost();
    const grant = { appId: "app", capabilities: LASTING };
    const other = createServer();
    await once(other.listen(0, "127.0.0.1"), "listening");
    context.onTestFinished(() => void other.close());
    const gate = await startProxy(context, other.address().port);
    const mend = gate.cut();
    const { proxy, shows, opened } = await openApp(context, { options: { url: gate.origin, token: "key" } });
    await shows(`The server at ${gate.origin} cannot be reached.`);
    await using _route = await serve(host, { server: other, grant, token: "key", allowedOrigins: [proxy.origin] });
    mend();
    await opened();
  });

  test.for([
    ["under server", (url) => ({ server: { url, token: "key" } })],
    ["partly under server", (url) => ({ url, server: { token: "key" } })],
    ["in both places", (url) => ({ token: "key", server: { url, token: "old" } })],
  ])("an address that is given %s opens a shell", async ([, optionsFor], context) => {
    await using host = createNodeHost();
    const { page, proxy, opened } = await openApp(context, { views: 0 });
    const grant = { appId: "app", capabilities: LASTING };
    await using other = await serve(host, { grant, token: "key", allowedOrigins: [proxy.origin] });
    await page.evaluate((options) => void connectTerminal(document.body, options), optionsFor(other.url));
    await opened();
  });

  test("another page of the site has a shell of its own, and going back finds the first", async (context) => {
    const { page, proxy, shows, opened, shells } = await openApp(context);
    await page.keyboard.type("echo first-$((6 * 7))\n");
    await shows("first-42");
    await page.goto(`${proxy.origin}/other/?`);
    await opened();
    expect(await shells()).toHaveLength(2);
    await page.goBack();
    await shows("first-42");
  });

  test("a view that is disposed of during a cut ends its shell afterwards", async (context) => {
    const { page, proxy, opened, shells } = await openApp(context);
    await opened();
    const mend = proxy.cut();
    await page.locator("[data-reconnecting]").waitFor();
    await page.evaluate(() => views[0].dispose());
    mend();
    await expect.poll(shells).toEqual([]);
  });

  test("a view that is disposed of as it asks for its shell leaves none", async (context) => {
    const { page, opened, shells } = await openApp(context);
    await opened();
    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      const view = connectTerminal(document.body);
      return new Promise((resolve) => {
        WebSocket.prototype.send = function (frame) {
          send.call(this, frame);
          if (!new TextDecoder().decode(frame).includes("spawnShell")) return;
          queueMicrotask(view.dispose);
          this.addEventListener("close", () => resolve());
        };
      });
    });
    expect(await shells()).toHaveLength(1);
  });

  test("many reloads leave one shell, and the server holds nothing of the earlier pages", async (context) => {
    const { page, guests, opened, shells } = await openApp(context);
    for (let left = scale(5, 1000); left > 0; left--) {
      await opened();
      await page.reload();
    }
    await opened();
    expect(await shells()).toMatchObject([{ live: true }]);
    // Two for each page. The shell remembers the first, and the last is open.
    const held = () => retainedBytes() && guests.slice(2, -2).filter((each) => each.deref()).length;
    await expect.poll(held, { interval: 200 }).toBe(0);
  });
});

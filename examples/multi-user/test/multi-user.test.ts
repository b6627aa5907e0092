import { readFileSync } from "node:fs";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { isRunning } from "../../../packages/host-node/test/support/local-sessions.ts";
import { chromium, launchBrowser } from "../../../test/support/browser.ts";
import { freePort } from "../../../test/support/free-port.ts";
import { nginx, startNginx } from "../../../test/support/nginx.ts";
import { startApp } from "../app.js";
import { passwords } from "../logins.js";

async function start(options) {
  const app = await startApp(options);
  onTestFinished(app.close);
  return app;
}

async function signIn({ url }, user) {
  const post = (path, request) => fetch(`${url}/${path}`, { method: "POST", redirect: "manual", ...request });
  const answer = await post("login", { body: new URLSearchParams({ user, password: passwords.get(user) }) });
  const [cookie, ...attributes] = answer.headers.get("set-cookie").split("; ");
  function connect(origin = url) {
    class WithCookie extends WebSocket {
      constructor(address, protocols) {
        super(address, protocols, { origin, headers: { cookie } });
      }
    }
    const peer = connectToServer(url, { WebSocket: WithCookie });
    return { peer, terminal: createTerminalClient(peer).terminal };
  }
  return { attributes, connect, logOut: () => post("logout", { headers: { cookie } }) };
}

async function startShell(terminal) {
  const shell = await terminal.spawnShell({ temporary: true });
  await shell.write("echo pid=$$\r");
  const { lines } = await shell.waitFor({ text: /pid=\d+/ });
  return { id: shell.id, pid: Number(/pid=(\d+)/.exec(lines.join())[1]) };
}

test("one user can neither list nor open another's shell", async () => {
  const app = await start();
  const { id, pid } = await startShell((await signIn(app, "red")).connect().terminal);
  const { peer, terminal } = (await signIn(app, "blue")).connect();
  expect(await terminal.listSessions()).toEqual([]);
  await expect(peer.call("terminal.write", { id, data: "exit\r" })).rejects.toThrow(/no such session/);
  await expect(peer.call("terminal.screen", { id })).rejects.toThrow(/no such session/);
  expect(isRunning(pid)).toBe(true);
});

test("logging out ends that user's sockets and shells, even one whose tab has closed", async () => {
  const app = await start();
  const [red, blue] = [await signIn(app, "red"), await signIn(app, "blue")];
  const [open, closed] = [red.connect(), red.connect()];
  const shells = await Promise.all([open, closed, blue.connect()].map(({ terminal }) => startShell(terminal)));
  closed.peer.close();
  await red.logOut();
  await open.peer.closed;
  expect(shells.map(({ pid }) => isRunning(pid))).toEqual([false, false, true]);
  await expect(red.connect().terminal.listSessions()).rejects.toThrow("401");
});

test("a foreign origin with a valid cookie is refused", async () => {
  const red = await signIn(await start(), "red");
  await expect(red.connect("https://other.example").terminal.listSessions()).rejects.toThrow("403");
});

test.for([
  ["https://ide.example", true],
  ["https://ide.example:8443", true],
  ["http://ide.example", false],
  [undefined, false],
])("with the public origin %s, whether the cookie is Secure is %s", async ([publicOrigin, isSecure]) => {
  const { attributes } = await signIn(await start({ publicOrigin }), "red");
  expect(attributes).toContain("HttpOnly");
  expect(attributes.includes("Secure")).toBe(isSecure);
});

/** Starts nginx with the example's own settings, and the app behind it. */
async function behindNginx() {
  const address = `127.0.0.1:${await freePort()}`;
  const app = await start({ publicOrigin: `http://${address}` });

  const location = readFileSync(new URL("../nginx-location.conf", import.meta.url), "utf8");
  await startNginx(address, location.replace("http://127.0.0.1:3000", app.url));
  const url = `http://${address}/ide/`;
  await expect.poll(async () => (await fetch(url)).status).toBe(200);
  return url;
}

test.skipIf(!chromium || !nginx)("it works in Chromium, behind nginx and under a prefix", async () => {
  const url = await behindNginx();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByLabel("Name").fill("blue");
  await page.getByLabel("Password").fill(passwords.get("blue"));
  await page.getByRole("button").click();
  await page.getByText("Signed in as blue").waitFor();
  await page.keyboard.type("echo pid=$$\n");
  const text = () => page.locator("main").innerText();
  await expect.poll(text).toMatch(/pid=\d+/);
  const [shown, pid] = /pid=(\d+)/.exec(await text());
  await page.reload();
  await expect.poll(text).toContain(shown);
  await page.getByRole("button", { name: "Log out" }).click();
  await page.getByLabel("Password").waitFor();
  expect([page.url(), isRunning(Number(pid))]).toEqual([url, false]);
});

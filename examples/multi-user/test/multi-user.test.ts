import { readFileSync } from "node:fs";
import { ptyProvider } from "@pstdio/host-node";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning } from "../../../packages/host-node/test/support/local-sessions.ts";
import { chromium, launchBrowser } from "../../../test/support/browser.ts";
import { freePort } from "../../../test/support/free-port.ts";
import { nginx, startNginx } from "../../../test/support/nginx.ts";
import { startApp } from "../app.js";
import { passwords, stampsInMemory } from "../logins.js";
import { connectWith, post, signInAt } from "./users.ts";

async function start(options) {
  const provider = ptyProvider();
  const app = await startApp({ providerFor: () => provider, ...options });
  onTestFinished(app.close);
  return app;
}

const signIn = ({ url }, user, earlier) => signInAt(url, user, passwords.get(user), earlier);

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

test.for(["red", "blue"])("after red and then %s sign in from two tabs, one logout ends both shells", async (user) => {
  const app = await start();
  const first = await signIn(app, "red");
  const shells = [await startShell(first.connect().terminal)];
  const second = await signIn(app, user, first);
  shells.push(await startShell(second.connect().terminal));
  expect(isRunning(shells[0].pid)).toBe(user === "red");
  await second.logOut();
  expect(shells.map(({ pid }) => isRunning(pid))).toEqual([false, false]);
  await expect(first.connect().terminal.listSessions()).rejects.toThrow("401");
});

/** Gives a function that runs the app's next check of its logins, and tells whose stamps that read. */
function manualChecks(stamps) {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const read = vi.spyOn(stamps, "read");
  return () => {
    read.mockClear();
    vi.advanceTimersByTime(2000);
    return read.mock.calls.flat();
  };
}

test("the guests of closed tabs are forgotten, and logging out still ends their busy shell", async () => {
  const stamps = stampsInMemory();
  const check = manualChecks(stamps);
  const red = await signIn(await start({ stamps }), "red");
  const { peer, terminal } = red.connect();
  const { id, pid } = await startShell(terminal);
  await peer.call("terminal.write", { id, data: "sleep 600\r" });
  expect(check()).toEqual(["red"]);
  peer.close();
  await vi.waitUntil(() => check().length === 0, 20_000);
  expect(isRunning(pid)).toBe(true);
  await red.logOut();
  expect(isRunning(pid)).toBe(false);
});

test("a logout on another host ends this one's sockets and shells at its next check, and spares a new login", async () => {
  const stamps = stampsInMemory();
  const check = manualChecks(stamps);
  const [here, there] = [await start({ stamps }), await start({ stamps })];
  const red = await signIn(there, "red");
  const [open, closed] = [connectWith(red.cookie, here.url), connectWith(red.cookie, here.url)];
  const shells = [await startShell(open.terminal), await startShell(closed.terminal)];
  await red.logOut();
  closed.peer.close();
  shells.push(await startShell((await signIn(here, "red")).connect().terminal));
  check();
  await open.peer.closed;
  await vi.waitUntil(() => !isRunning(shells[0].pid) && !isRunning(shells[1].pid), 20_000);
  expect(isRunning(shells[2].pid)).toBe(true);
});

test("a cookie that was changed is refused", async () => {
  const app = await start({ stamps: { read: async () => "same" } });
  const { cookie } = await signIn(app, "red");
  for (const changed of [cookie.replace("red", "blue"), cookie.slice(0, -1), "login=", "login=red.same"])
    await expect(connectWith(changed, app.url).terminal.listSessions()).rejects.toThrow("401");
});

test.for(["user=red&password=wrong", "user=nobody&password=", ""])(
  "signing in with %j shows the form again",
  async (form) => {
    const answer = await post(`${(await start()).url}/login`, { body: new URLSearchParams(form) });
    expect([answer.status, answer.headers.get("set-cookie")]).toEqual([401, null]);
    expect(await answer.text()).toMatch(/<p role="alert">Wrong name or password.*<form/s);
  },
);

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

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import axe from "axe-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { chromium, launchBrowser } from "../../../../test/support/browser.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { isAlive, run, startServe } from "../run-cli.ts";

const vim = systemProgram("vim");

describe.skipIf(!chromium)("the dashboard in Chromium", () => {
  let browser;
  let context;
  let shared;
  let stopShared;
  beforeAll(async () => {
    [browser, shared] = await Promise.all([launchBrowser(), startServe((stop) => (stopShared = stop))]);
    context = await browser.newContext({ viewport: { width: 1300, height: 900 } });
  });
  afterAll(() => Promise.all([browser?.close(), stopShared?.()]));

  /** One pane's terminal, as a person uses it. */
  function terminal(page, root) {
    const lines = async () =>
      (await root.locator(".xterm-rows > div").allTextContents()).map((line) => line.replaceAll("\xa0", " ").trim());
    const enter = async (line) => {
      await root.locator(".xterm-screen").click();
      await page.keyboard.type(`${line}\n`);
    };
    let asked = 0;
    return {
      root,
      lines,
      enter,
      /** What the shell expands `words` to. */
      async ask(words) {
        const mark = `answer${++asked}:`;
        await enter(`clear; echo ${mark}${words}`);
        const answer = async () => (await lines()).find((line) => line.startsWith(mark))?.slice(mark.length);
        await expect.poll(answer).toBeDefined();
        return answer();
      },
    };
  }

  /** A page that fails its test on any CSP violation or uncaught error, in any frame. */
  async function open(linkFor = ({ link }) => link, server = shared) {
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    // Without WebGL the terminal draws into the DOM, where a test can read it and where a CSP bites hardest.
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
      };
      window.heard = [];
      addEventListener("message", ({ data }) => heard.push(JSON.stringify(data)));
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(linkFor(server));
    const host = terminal(page, page.getByRole("tabpanel"));
    const sessions = terminal(page, page.getByRole("region", { name: "Sessions" }));
    return { server, page, faults, host, sessions, extension: terminal(page, page.frameLocator("iframe")) };
  }

  const button = (root, name) => root.getByRole("button", { name, exact: true });

  async function askToRun({ root }, line) {
    await root.getByLabel("Command").fill(line);
    await button(root, "Ask to run").click();
  }

  /** Checks a page or a frame, in light and in dark. */
  async function expectAccessible(page, frame = page) {
    await frame.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const { violations, passes } = await frame.evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        return window.axe.run({ iframes: false, preload: false });
      });
      expect(passes.map(({ id }) => id)).toContain("color-contrast");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    }
  }

  test("runs shells in tabs, marks an active one, and asks before closing it, all by keyboard", async () => {
    const { page, host } = await open();
    const titles = () => page.getByRole("tab").allTextContents();
    const marks = () => page.getByRole("tab").getByRole("img", { name: "active" }).count();
    const question = page.getByRole("alertdialog");
    const first = Number(await host.ask("$$"));
    expect(await marks()).toBe(0);
    await page.keyboard.type("cat\n");
    await expect.poll(titles).toEqual(["cat"]);
    await expect.poll(marks).toBe(1);

    await page.keyboard.press("Alt+Shift+N");
    await expect.poll(titles).toEqual(["cat", "bash"]);
    const second = Number(await host.ask("$$"));
    expect([first, second].filter(isAlive)).toHaveLength(2);
    await page.keyboard.press("Alt+Shift+ArrowLeft");
    await page.keyboard.press("Alt+Shift+W");
    expect(await question.textContent()).toContain("cat is running");
    await expectAccessible(page);
    await page.keyboard.press("Escape");
    await page.keyboard.type("kept\n");
    await expect.poll(async () => (await host.lines()).filter((line) => line === "kept")).toHaveLength(2);

    for (const key of ["Alt+Shift+ArrowUp", "Delete", "Tab", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => isAlive(first)).toBe(false);
    expect([await titles(), await marks(), isAlive(second)]).toEqual([["bash"], 0, true]);
    await page.keyboard.press("Alt+Shift+W");
    await expect.poll(() => isAlive(second)).toBe(false);
    expect(await titles()).toEqual([]);
    await page.keyboard.press("Enter");
    await expect.poll(titles).toEqual(["bash"]);
  });

  test("asks about the extension's command, then lists its session to type into, kill, reopen and delete", async () => {
    const { page, extension, sessions } = await open();
    await askToRun(extension, "cat -E");
    await page.getByRole("dialog").waitFor();
    await page.keyboard.press("Escape");
    await extension.root.getByText("You denied it").waitFor();

    await askToRun(extension, "cat -n");
    expect(await page.getByRole("dialog").textContent()).toMatch(/Example extension.*cat -n/);
    await button(page, "Deny").click({ trial: true });
    await expectAccessible(page);
    await button(page, "Allow once").click();
    const row = sessions.root.getByRole("button", { name: "cat -n" });
    await row.click();
    expect(await sessions.root.textContent()).not.toContain("cat -E");
    await sessions.enter("hello");
    await expect.poll(sessions.lines).toContainEqual(expect.stringMatching(/^1 +hello$/));
    await expectAccessible(page);
    await expectAccessible(page, page.frames()[1]);
    await button(sessions.root, "Kill").click();
    await row.getByText("Ended").waitFor();

    await page.reload();
    await row.click();
    await expect.poll(sessions.lines).toContainEqual(expect.stringMatching(/^1 +hello$/));
    await button(sessions.root, "Delete").click();
    await button(sessions.root, "Delete for good").click();
    await row.waitFor({ state: "detached" });
  });

  test("shows and takes over a session that the command line starts", async () => {
    const { server, page, sessions } = await open();
    const state = ["--state-dir", server.stateDir];
    const { stdout } = await run("new", ...state, "cat", "-b");
    onTestFinished(() => run("kill", ...state, stdout.trim()));
    await sessions.root.getByRole("button", { name: "cat -b" }).click();
    await sessions.enter("typed");
    await expect.poll(sessions.lines).toContainEqual(expect.stringMatching(/^1 +typed$/));
    expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
  });

  test("lets the frame neither answer a prompt nor keep one up after it has gone", async () => {
    const { server, page } = await open();
    const headers = { authorization: `Bearer ${server.token}` };
    for (const token of Object.values(await (await fetch(`${server.origin}/frame-tokens`, { headers })).json())) {
      const peer = connectToServer(server.origin, { token, WebSocket });
      const { terminal, approvals } = createTerminalClient(peer);
      await page.getByRole("tab", { name: "bash" }).waitFor();
      const asking = terminal.spawn("true").catch(() => "gone");
      await page.getByRole("dialog").waitFor();
      const [{ id }] = await approvals.pending();
      await expect(approvals.answer(id, "once")).rejects.toThrow("operator");
      peer.close();
      expect(await asking).toBe("gone");
      await page.getByRole("dialog").waitFor({ state: "detached" });
    }
  });

  test("shows a real shell in a frame that has no origin, no network and no token", async () => {
    const { server, page, faults, host, extension } = await open();
    const pids = [Number(await host.ask("$$")), Number(await extension.ask("$$"))];
    expect(pids.filter(isAlive)).toHaveLength(2);
    expect(pids[0]).not.toBe(pids[1]);
    expect(await page.locator("iframe").getAttribute("sandbox")).toBe("allow-scripts");

    const frame = page.frames()[1];
    expect(await frame.evaluate(() => window.origin)).toBe("null");
    const seen = await frame.evaluate(() => [location.href, document.referrer, document.baseURI, name, heard].join());
    const headers = { authorization: `Bearer ${server.token}` };
    const frameTokens = await (await fetch(`${server.origin}/frame-tokens`, { headers })).json();
    for (const token of [server.token, ...Object.values(frameTokens)]) expect(seen).not.toContain(token);

    // This also shows that a violation inside the frame would be noticed.
    expect(faults).toEqual([]);
    await expect(frame.evaluate(() => fetch("/", { mode: "no-cors" }))).rejects.toThrow("Failed to fetch");
    await expect.poll(() => faults.length).toBeGreaterThan(0);
    page.removeAllListeners("console");
    faults.length = 0;
  });

  test("draws colours, follows the window's size, and stops yes on Ctrl-C", async () => {
    const { page, extension } = await open();
    await extension.enter(String.raw`clear; printf '\e[31m%s\e[38;2;10;120;230m%s\e[0m\n' RED BLUE`);
    const colour = (text) =>
      extension.root.getByText(text, { exact: true }).evaluate((span) => getComputedStyle(span).color);
    expect(await colour("BLUE")).toBe("rgb(10, 120, 230)");
    const [red, green, blue] = (await colour("RED")).match(/\d+/g).map(Number);
    expect(red).toBeGreaterThan(2 * Math.max(green, blue));

    const size = async () => (await extension.ask("$(stty size)")).split(" ").map(Number);
    const [rows, cols] = await size();
    expect(await extension.lines()).toHaveLength(rows);
    await page.setViewportSize({ width: 1000, height: 700 });
    await expect.poll(async () => (await size()).map((now, axis) => now < [rows, cols][axis])).toEqual([true, true]);
    expect(await extension.lines()).toHaveLength((await size())[0]);

    await extension.enter("yes");
    await expect.poll(async () => (await extension.lines()).slice(0, 5)).toEqual(Array(5).fill("y"));
    await page.keyboard.press("Control+c");
    await expect.poll(async () => (await extension.lines()).at(-1)).toMatch(/[$#]$/);
    await extension.enter("status=$?");
    expect(await extension.ask("$status")).toBe("130");
  });

  test.skipIf(!vim)("edits a file in vim", async () => {
    const { server, page, extension } = await open();
    await extension.enter("vim --clean ~/note.txt");
    await expect.poll(extension.lines).toContain("~");
    await page.keyboard.type("ifirst\nsecond");
    await expect.poll(async () => (await extension.lines()).slice(0, 2)).toEqual(["first", "second"]);
    await page.keyboard.press("Escape");
    await page.keyboard.type("ggddp:wq\n");
    await expect.poll(() => readFileSync(join(server.home, "note.txt"), "utf8")).toBe("second\nfirst\n");
    await expect.poll(extension.lines).not.toContain("~");
  });

  test("refuses a frame without the capability, and leaves the host's shell running", async () => {
    const { page, host, extension } = await open();
    const [hostPid, framePid] = [await host.ask("$$"), await extension.ask("$$")];
    await page.getByLabel("terminal.session").uncheck();
    await expect
      .poll(() => extension.root.locator(".shell").textContent())
      .toContain("Webview did not declare host capability: terminal.session");
    await expect.poll(() => isAlive(Number(framePid))).toBe(false);
    expect(await host.ask("$$")).toBe(hostPid);
    await page.getByLabel("terminal.session").check();
    expect(await extension.ask("$((6 * 7))")).toBe("42");
  });

  test("hides the token, works after a reload, and says when the server has gone", async () => {
    const { server, page, extension } = await open(undefined, await startServe());
    const before = Number(await extension.ask("$$"));
    expect(page.url()).toBe(`${server.origin}/`);
    await page.reload();
    expect(await extension.ask("$((6 * 7))")).toBe("42");
    await expect.poll(() => isAlive(before)).toBe(false);
    server.child.kill("SIGINT");
    await expect.poll(() => page.locator(".banner").textContent()).toContain("connection to the server was lost");
  });

  test("explains a missing or wrong token, and opens once given the right link", async () => {
    const { server, page, host } = await open(({ origin }) => origin);
    const heading = () => page.getByRole("heading", { level: 2 }).allTextContents();
    await expect.poll(heading).toEqual(["This link has no token"]);
    await page.goto(`${server.link.slice(0, -3)}…`);
    await expect.poll(heading).toEqual(["This link's token is not valid"]);
    await page.goto(server.link);
    expect(await host.ask("$((6 * 7))")).toBe("42");
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { APPROVAL_TIMEOUT_MS } from "@pstdio/contract";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { chromium } from "../../../../test/support/browser.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { isAlive } from "../run-cli.ts";
import { button, expectAccessible, useDashboard } from "./page.ts";

const vim = systemProgram("vim");

describe.skipIf(!chromium)("the dashboard's example extension", () => {
  const open = useDashboard();

  async function askToRun({ root }, line) {
    await root.getByLabel("Command").fill(line);
    await button(root, "Ask to run").click();
  }

  test("asks once for a double click, then lists the session to type into, kill, reopen and delete", async () => {
    const { page, screen, row, openExtension } = await open();
    const extension = await openExtension();
    await extension.root.getByLabel("Command").fill("cat -E");
    await button(extension.root, "Ask to run").dblclick();
    await page.getByRole("dialog").waitFor();
    await page.keyboard.press("Escape");
    await extension.root.getByText("You denied it").waitFor();

    await askToRun(extension, "cat -n");
    expect(await page.getByRole("dialog").textContent()).toMatch(/Example extension.*cat -n/);
    await button(page, "Deny").click({ trial: true });
    await expectAccessible(page);
    await button(page, "Allow once").click();
    await expectAccessible(page, page.frames()[1]);
    await row("cat -n").click();
    expect(await row("cat -E").count()).toBe(0);
    await screen.enter("hello");
    await expect.poll(screen.lines).toContainEqual(expect.stringMatching(/^1 +hello$/));
    await button(page, "Kill").click();
    await row("cat -n").getByText("Killed").waitFor();

    await page.reload();
    await expect.poll(screen.lines).toContainEqual(expect.stringMatching(/^1 +hello$/));
    await button(page, "Delete").click();
    await button(page, "Delete for good").click();
    await row("cat -n").waitFor({ state: "detached" });
  });

  test('after an answer by keyboard the focus is where it was, and an "always" can be taken back', async () => {
    const { page, openExtension } = await open();
    const extension = await openExtension();
    async function answerAlways(line, report) {
      await extension.root.getByLabel("Command").fill(line);
      await page.keyboard.press("Enter");
      await button(page, "Deny").click({ trial: true });
      for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      await extension.root.getByText(report).waitFor();
      await page.keyboard.type(" more");
      expect(await extension.root.getByLabel("Command").inputValue()).toBe(`${line} more`);
    }
    await answerAlways("no-such-program", "program not found");
    await answerAlways("true", "Started");
    await page.getByRole("link", { name: "Always allowed" }).click();
    await expect.poll(() => page.locator("td code").allTextContents()).toEqual(["true"]);
    await expectAccessible(page);
    await button(page, "Take back").click();
    await page.getByText("Nothing is allowed").waitFor();
    await page.goBack();
    await askToRun(extension, "true");
    await page.getByRole("dialog").waitFor();
  });

  test("says that a question timed out, and explains an open quote", async () => {
    const { page, openExtension } = await open();
    const extension = await openExtension();
    await askToRun(extension, "echo 'half");
    await extension.root.getByText("a quote that is not closed").waitFor();
    await askToRun(extension, "true");
    await page.getByRole("dialog").waitFor();
    // The host ends a prompt that has waited this long with a denial.
    await page.frames()[1].evaluate((ms) => {
      const later = Date.now() + ms;
      Date.now = () => later;
    }, APPROVAL_TIMEOUT_MS);
    await page.keyboard.press("Escape");
    await extension.root.getByText("timed out").waitFor();
  });

  test("opens a clicked link through the page", async () => {
    const { server, page, openExtension } = await open();
    const extension = await openExtension();
    const url = `${server.origin}/icon.svg`;
    await extension.enter(`clear; echo ${url}`);
    await extension.root.getByText(url, { exact: true }).hover({ force: true });
    await extension.root.locator(".xterm-cursor-pointer").waitFor();
    await page.mouse.down();
    const [tab] = await Promise.all([page.context().waitForEvent("page"), page.mouse.up()]);
    await tab.waitForURL(url);
  });

  test("lets the frame neither answer a prompt nor keep one up after it has gone", async () => {
    const { server, page } = await open();
    const headers = { authorization: `Bearer ${server.token}` };
    for (const token of Object.values(await (await fetch(`${server.origin}/frame-tokens`, { headers })).json())) {
      const peer = connectToServer(server.origin, { token, WebSocket });
      const { terminal, approvals } = createTerminalClient(peer);
      await page.locator("[data-status=open]").waitFor();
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
    const { server, page, faults, screen, openExtension } = await open();
    const own = Number(await screen.ask("$$"));
    const extension = await openExtension();
    const pids = [own, Number(await extension.ask("$$"))];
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
    const { page, openExtension } = await open();
    const extension = await openExtension();
    await extension.enter(String.raw`clear; printf '\e[31m%s\e[38;2;10;100;230m%s\e[0m\n' RED BLUE`);
    const colour = (text) =>
      extension.root.getByText(text, { exact: true }).evaluate((span) => getComputedStyle(span).color);
    expect(await colour("BLUE")).toBe("rgb(10, 100, 230)");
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
    const { server, page, openExtension } = await open();
    const extension = await openExtension();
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
    const { page, screen, row, openExtension } = await open();
    const hostPid = await screen.ask("$$");
    const extension = await openExtension();
    const framePid = await extension.ask("$$");
    await page.getByLabel("terminal.session").uncheck();
    await expect
      .poll(() => extension.root.locator(".pstdio-panel").textContent())
      .toContain("Webview did not declare host capability: terminal.session");
    await expect.poll(() => isAlive(Number(framePid))).toBe(false);
    await page.getByLabel("terminal.session").check();
    expect(await extension.ask("$((6 * 7))")).toBe("42");
    await row("Shell 1").click();
    expect(await screen.ask("$$")).toBe(hostPid);
  });
});

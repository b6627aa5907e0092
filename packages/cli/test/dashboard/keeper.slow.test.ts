import { exec } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, test } from "vitest";
import { WebSocket } from "ws";
import { chromium } from "../../../../test/support/browser.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { isAlive, keeperOf, startServe } from "../run-cli.ts";
import { button, useDashboard } from "./page.ts";

const vim = systemProgram("vim");

/** Puts a switch between the page and its server. It takes effect from the next load of the page. */
async function cuttable(page) {
  const link = { sockets: [], isCut: false, refused: 0 };
  await page.routeWebSocket(/terminal/, (socket) => {
    if (!link.isCut) return link.sockets.push(socket, socket.connectToServer());
    link.refused++;
    return socket.close();
  });
  return {
    refused: () => link.refused,
    async cut() {
      link.isCut = true;
      for (const socket of link.sockets.splice(0)) await socket.close({ code: 3000 });
    },
    mend: () => (link.isCut = false),
  };
}

const allFiles = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join();

describe.skipIf(!chromium)("the dashboard's own shells", () => {
  const open = useDashboard();
  const labels = (page) => expect.poll(() => page.locator("[role=option] strong").allTextContents());

  test("four take keys at once, outlast the server off the disk, and end as the server says", async () => {
    const { server, page, screen, row } = await open();
    const pids = [await screen.ask("$$")];
    // Nothing here waits for a shell to open.
    for (const number of [2, 3, 4]) {
      await page.keyboard.press("Alt+Shift+N");
      await page.keyboard.type(`typed=early${number}\n`);
    }
    await expect
      .poll(async () => (await page.locator("[role=option] strong").allTextContents()).sort())
      .toEqual(["Shell 1", "Shell 2", "Shell 3", "Shell 4"]);
    for (const number of [2, 3, 4]) {
      await row(`Shell ${number}`).click();
      await page.getByRole("heading", { name: `Shell ${number}` }).waitFor();
      const [pid, typed] = (await screen.ask("$$,$typed")).split(",");
      expect(typed).toBe(`early${number}`);
      pids.push(pid);
    }

    server.child.kill("SIGINT");
    await server.exited;
    expect(server.output()).toContain("4 shells are still running");
    expect(allFiles(server.stateDir)).not.toContain("early");
    await page.getByText("start it again and open its new link").waitFor();
    const next = await startServe(undefined, {}, server.stateDir, new URL(server.origin).port);
    await page.getByRole("heading", { name: "The server was restarted" }).waitFor();
    await page.goto(next.link);
    for (const [at, pid] of pids.entries()) {
      await row(`Shell ${at + 1}`).click();
      await expect.poll(screen.lines).toContainEqual(expect.stringMatching(`^answer\\d:${pid}`));
    }
    expect(await screen.ask("$typed")).toBe("early4");

    // One that has ended can still be read, also after a reload.
    await screen.enter("echo last-$typed; exit 3");
    await row(/Shell 4.*Exit 3/).waitFor();
    await page.reload();
    await expect.poll(screen.lines).toContain("last-early4");

    const keeper = keeperOf(server.stateDir);
    await promisify(exec)(server.output().trim().split("\n").at(-1), { env: { PATH: "" } });
    await labels(page).toEqual([]);
    await expect.poll(() => [keeper, ...pids].map(Number).filter(isAlive)).toEqual([]);
    next.child.kill();
    await next.exited;
    expect(next.output()).not.toContain("still running");
  });

  test("closing one names what runs in it, and asks nothing once it is idle", async () => {
    const { page, screen, row } = await open();
    const pid = Number(await screen.ask("$$"));
    async function expectQuestion(program) {
      await button(page, "Close").click();
      expect(await page.getByRole("alertdialog").textContent()).toContain(`Still running: ${program}.`);
      await button(page, "Cancel").click();
    }
    await screen.enter("cat");
    await row("Shell 1 cat").waitFor();
    await expectQuestion("cat");
    await page.keyboard.press("Control+z");
    await expect.poll(screen.lines).toContainEqual(expect.stringContaining("Stopped"));
    await expectQuestion("cat");
    await screen.enter("kill -9 %1; while jobs %1; do sleep 0.1; done; sleep 1000 &");
    await screen.ask("started");
    await expectQuestion("sleep");
    await screen.enter("kill $!; wait; bash --norc");
    expect(await screen.ask("$$")).not.toBe(`${pid}`);
    await expectQuestion("bash");
    await screen.enter("exit");
    expect(await screen.ask("$$")).toBe(`${pid}`);
    await button(page, "Close").click();
    await page.getByText("No sessions yet").waitFor();
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test("one opens, with the cause in sight, when the keeper cannot start", async () => {
    const { server, page, screen } = await open(({ link, stateDir }) => {
      mkdirSync(stateDir, { recursive: true });
      writeFileSync(join(stateDir, "keeper"), "a file where its folder belongs");
      return link;
    });
    expect(await screen.ask("$((6 * 7))")).toBe("42");
    expect(await page.getByRole("alert").textContent()).toMatch(
      /Shell 1 will end with the server.*Cannot start the keeper/,
    );
    server.child.kill();
    await server.exited;
    expect(server.output()).not.toContain("still running");
  });

  test("the first does not take the page from a person who has gone elsewhere", async () => {
    const { page, row } = await open(({ link }) => `${link}&page=list`);
    await page.getByText("No sessions yet").waitFor();
    await page.evaluate(async () => {
      location.hash = "";
      while (!document.querySelector(".screen")) await new Promise((resolve) => setTimeout(resolve));
      document.querySelector("a[href='#page=allowed']").click();
    });
    await row(/Shell 1.*Idle/).waitFor();
    expect(new URL(page.url()).hash).toBe("#page=allowed");
    await page.goBack();
    await page.getByRole("heading", { name: "Shell 1" }).waitFor();
  });

  test("they are there after eleven minutes with no network, and an answer given meanwhile arrives", async () => {
    const { server, page, screen, row, start } = await open(({ origin }) => origin);
    const link = await cuttable(page);
    await page.clock.install();
    await page.goto("about:blank");
    await page.goto(server.link);
    const pid = await screen.ask("$$");

    await link.cut();
    await page.getByRole("alert").getByText("Reconnecting").waitFor();
    for (let minute = 0; minute < 13; minute++) {
      const before = link.refused();
      await page.clock.fastForward(60_000);
      await expect.poll(link.refused).toBeGreaterThan(before);
    }
    link.mend();
    await expect.poll(() => page.locator("[data-reconnecting], [role=alert]").count()).toBe(0);
    expect(await screen.ask("$$")).toBe(pid);
    await start("--name", "later", "cat");
    await row("later").waitFor();

    // This app's connection is not cut, so its prompt stays.
    const headers = { authorization: `Bearer ${server.token}` };
    const { granted } = await (await fetch(`${server.origin}/frame-tokens`, { headers })).json();
    const peer = connectToServer(server.origin, { token: granted, WebSocket });
    const asking = createTerminalClient(peer).terminal.exec("echo allowed");
    await button(page, "Allow once").click({ trial: true });
    await link.cut();
    await button(page, "Allow once").click();
    await page.getByText("Your answer will be sent when the connection to the server is back.").waitFor();
    link.mend();
    expect((await asking).output).toContain("allowed");
    await page.getByRole("alert").waitFor({ state: "detached" });
    peer.close();
  });

  test.skipIf(!vim)("vim in the example extension outlasts a cut and a reload, and unticking asks first", async () => {
    const { page, openExtension } = await open();
    const link = await cuttable(page);
    await page.reload();
    const extension = await openExtension();
    const firstLine = () => expect.poll(async () => (await extension.lines().catch(() => []))[0]);
    const pid = Number(await extension.ask("$$"));
    await extension.enter("vim -u NONE -N -n");
    await expect.poll(extension.lines).toContain("~");
    await page.keyboard.type("ione");
    await firstLine().toBe("one");

    const [, lost] = page.frames();
    await link.cut();
    await page.getByRole("alert").getByText("Reconnecting").waitFor();
    link.mend();
    await expect.poll(() => lost.isDetached()).toBe(true);
    await firstLine().toBe("one");
    await page.keyboard.type(" two");
    await firstLine().toBe("one two");
    await page.reload();
    await firstLine().toBe("one two");
    expect(await extension.root.getByRole("tab").count()).toBe(1);

    const box = page.getByLabel("terminal.session");
    await box.click();
    expect(await page.getByRole("alertdialog").textContent()).toContain("Still running: vim.");
    await button(page, "Cancel").click();
    expect([await box.isChecked(), isAlive(pid)]).toEqual([true, true]);
    await box.click();
    await button(page, "End them").click();
    await expect.poll(() => isAlive(pid)).toBe(false);
    await page.reload();
    await extension.root.getByText("did not declare host capability").first().waitFor();
    expect(await box.isChecked()).toBe(false);
  });
});

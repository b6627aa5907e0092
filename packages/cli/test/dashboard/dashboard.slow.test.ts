import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { chromium } from "../../../../test/support/browser.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { isAlive, run } from "../run-cli.ts";
import { button, expectAccessible, useDashboard } from "./page.ts";

const vim = systemProgram("vim");
const MENU = 'echo "Deploy where?"; select x in staging production; do echo "chose $x"; exit 3; done';

describe.skipIf(!chromium)("the dashboard in Chromium", () => {
  const open = useDashboard();
  const labels = (page) => expect.poll(() => page.locator("[role=option] strong").allTextContents());

  test("opens with a shell that fills the page, and more are opened, reached and closed by keyboard", async () => {
    const { page, screen, row } = await open();
    const keys = page.keyboard;
    const first = Number(await screen.ask("$$"));
    expect((await screen.lines()).length).toBeGreaterThan(48);
    expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);
    await keys.type("cd /usr\n");
    await row("/usr").waitFor();
    await keys.type("cat\n");
    await row("Shell 1 cat").waitFor();
    await keys.press("Alt+Shift+N");
    await page.getByRole("heading", { name: "Shell 2" }).waitFor();
    // `cat` is waiting for a line, so its shell comes first.
    await labels(page).toEqual(["Shell 1", "Shell 2"]);

    for (const key of ["Alt+Shift+ArrowUp", "ArrowUp", "Enter"]) await keys.press(key);
    await keys.type("straight after\n");
    await expect.poll(async () => (await screen.lines()).filter((line) => line === "straight after")).toHaveLength(2);
    for (const key of ["Alt+Shift+ArrowUp", ...Array(7).fill("Tab"), "Enter"]) await keys.press(key);
    expect(await page.getByRole("alertdialog").textContent()).toContain("Hang up on it");
    await expectAccessible(page);
    for (const key of ["Tab", "Enter"]) await keys.press(key);
    await labels(page).toEqual(["Shell 2"]);
    await expect.poll(() => isAlive(first)).toBe(false);

    await button(page, "History").click();
    await button(page, "Close").click();
    await page.getByText("No sessions yet").waitFor();
    await page.goBack();
    await page.getByText("This session is no longer there").waitFor();
    await page.evaluate(() => document.activeElement.blur());
    await keys.press("Alt+Shift+N");
    await labels(page).toEqual(["Shell 1"]);
  });

  test("a closed shell leaves the list while its program still has its grace", async () => {
    const { page, screen } = await open();
    const pid = Number(await screen.ask("$$"));
    await page.keyboard.type(`exec sh -c 'trap "" HUP; echo $((40 + 2)) up; exec sleep 1000'\n`);
    await expect.poll(() => screen.lines()).toContain("42 up");
    await button(page, "Close").click();
    await button(page, "Close the shell").click();
    await page.getByText("No sessions yet").waitFor();
    expect(isAlive(pid)).toBe(true);
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test("puts what needs a person first, counts it in the title, and says how each ended", async () => {
    const { page, screen, row, start } = await open();
    await row("Shell 1").waitFor();
    const id = await start("--name", "deploy", "bash", "-c", MENU);
    await start("--name", "crash", "sh", "-c", "kill -SEGV $$");
    await start("--name", "build", "sleep", "600");
    await labels(page).toEqual(["deploy", "build", "Shell 1", "crash"]);
    const states = () => page.locator("[role=option] .state").allTextContents();
    await expect.poll(states).toEqual(["Needs you", "Working", "Idle", "SIGSEGV"]);
    expect(await page.title()).toBe("(1) pstdio");
    await row("crash").click();
    await screen.root.getByText("The program was ended by SIGSEGV.").waitFor();
    await expectAccessible(page);

    await button(page, "Ended").click();
    await labels(page).toEqual(["crash"]);
    await button(page, "All").click();
    await page.getByLabel("Search sessions").fill("STAGING depl");
    await labels(page).toEqual(["deploy"]);
    await page.keyboard.press("Enter");
    await page.keyboard.type("2\n");
    await expect.poll(screen.lines).toContain("chose production");
    await expect.poll(states).toEqual(["Exit 3"]);
    expect([await page.title(), new URL(page.url()).hash]).toEqual(["pstdio", `#session=${id}`]);
  });

  test("a name, a command, a title and a status stay text, with what cannot be seen escaped", async () => {
    const { page, row, start } = await open();
    const status = Buffer.from("<i>status</i>").toString("base64");
    const script = `printf '\\033]0;<i>title</i>\\007\\033]7501;state=blocked:msg=${status}\\007'; cat`;
    await start("--name", "<i>name</i>", "sh", "-c", script);
    await start("echo", "<i>a</i>\u202eb\nc");
    await labels(page).toContainEqual(expect.stringMatching(/<i>a<\/i>U\+202Eb\\nc/));
    await row("<i>name</i>").click();
    await page.getByText("<i>status</i>").waitFor();
    expect(await page.locator("i").count()).toBe(0);
  });

  test("line 1234 of 20,000 is found in the history, which can be downloaded whole", async () => {
    const { page, row, start } = await open();
    await start("seq", "-f", "line %g.", "20000");
    await row("seq").click();
    await page.getByText("The last 10,000 lines are here.").waitFor();
    await page.getByRole("link", { name: "History has the earlier ones" }).click();
    await page.getByLabel("Search the history").fill("LINE 1234");
    await page.getByText("11 of 11", { exact: true }).waitFor();
    await page.keyboard.press("Shift+Enter");
    await page.getByText("1 of 11", { exact: true }).waitFor();
    const match = page.locator("mark[aria-current=true]");
    expect(await match.evaluate((mark) => mark.textContent + mark.nextSibling.data[0])).toBe("line 1234.");
    expect((await match.boundingBox()).y).toBeLessThan(900);
    await expectAccessible(page);
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    const lines = readFileSync(await download.path(), "utf8")
      .trimEnd()
      .split("\n");
    expect(lines).toEqual(Array.from({ length: 20_000 }, (_, at) => `line ${at + 1}.`));
  });

  test("a history that starts on the alternate screen is not said to be cut", async () => {
    const { page, row, start } = await open();
    await start("--name", "full", "sh", "-c", "printf '\\033[?1049h'; seq 20000; printf '\\033[?1049l'; echo after");
    await row(/full.*Done/).click();
    await button(page, "History").click();
    await button(page, "Download").click({ trial: true });
    expect(await page.locator(".history pre, .history p").allTextContents()).toEqual(["after\n"]);
  });

  test.skipIf(!vim)("unsaved text in vim outlasts a reload, a cut and a new theme, and keeps the focus", async () => {
    const { page, screen } = await open();
    const firstLine = () => expect.poll(async () => (await screen.lines())[0]);
    await screen.enter("vim -u NONE -N -n");
    await expect.poll(screen.lines).toContain("~");
    await page.keyboard.type("ione");
    await firstLine().toBe("one");
    const [sockets, link] = [[], { isCut: false }];
    await page.routeWebSocket(/terminal/, (socket) =>
      link.isCut ? socket.close() : sockets.push(socket, socket.connectToServer()),
    );
    await page.reload();
    await firstLine().toBe("one");

    link.isCut = true;
    for (const socket of sockets) await socket.close({ code: 3000 });
    await page.locator("[data-reconnecting]").waitFor();
    expect(await page.getByRole("alert").textContent()).toContain("Reconnecting");
    link.isCut = false;
    await expect.poll(() => page.locator("[data-reconnecting], [role=alert]").count()).toBe(0);
    const xterm = await screen.root.locator(".xterm").elementHandle();
    await page.emulateMedia({ colorScheme: "dark" });
    await expect
      .poll(() => screen.root.locator(".pstdio-terminal").evaluate((it) => it.style.backgroundColor))
      .toBe("rgb(20, 23, 28)");
    await page.keyboard.type(" two");
    await firstLine().toBe("one two");
    expect(await xterm.evaluate((element) => element.isConnected)).toBe(true);
    await button(page, "New shell").click();
    await page.getByRole("heading", { name: "Shell 2" }).waitFor();
    expect(await screen.ask("$((6 * 7))")).toBe("42");
  });

  test("asks before pasting several lines into a program that would run them", async () => {
    const { server, page, screen, row, start } = await open();
    const id = await start("--name", "plain", "sh");
    await row("plain").click();
    await page.getByRole("heading", { name: "plain" }).waitFor();
    await screen.root.locator("textarea").evaluate((textarea) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "echo one\necho two\n");
      textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await button(page.getByRole("alertdialog"), "Cancel").click();
    expect(await screen.ask("done")).toBe("done");
    expect((await run("read", "--state-dir", server.stateDir, id)).stdout).not.toContain("two");
  });

  test("explains a missing or wrong token, hides the right one, and keeps it past a stale link", async () => {
    const { server, page, screen } = await open(({ origin }) => origin);
    const heading = () => expect.poll(() => page.getByRole("heading", { level: 1 }).allTextContents().catch(String));
    await heading().toEqual(["This link has no token"]);
    await page.goto(server.link);
    const pid = await screen.ask("$$");
    expect(page.url()).not.toContain(server.token);
    await page.goto(`${server.link.slice(0, -3)}…`);
    await heading().toEqual(["This link's token is not valid"]);
    await page.goBack();
    await heading().toEqual(["pstdio"]);
    expect(await screen.ask("$$")).toBe(pid);
    server.child.kill("SIGINT");
    await expect.poll(() => page.getByRole("alert").textContent()).toContain("connection to the server was lost");
  });
});

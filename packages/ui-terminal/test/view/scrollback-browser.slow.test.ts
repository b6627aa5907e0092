import { createHost } from "@pstdio/host";
import { ptyProvider, serve } from "@pstdio/host-node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

describe.skipIf(!chromium)("a view's scrollback, in Chromium", { timeout: 90_000 }, () => {
  let browser;
  let files;

  beforeAll(async () => {
    browser = await launchBrowser();
    const body = await bundle(new URL("../support/shared-page.ts", import.meta.url));
    files = await serveFiles({
      "/": { body: '<!doctype html><body><script src="/page.js"></script>' },
      "/page.js": { body, type: "text/javascript" },
    });
  });
  afterAll(() => Promise.all([browser?.close(), files?.close()]));

  /** Opens a page with a Bash at its prompt, and no view yet. */
  async function open() {
    const host = createHost({ provider: ptyProvider(), approver: () => "once" });
    const grant = { appId: "app", capabilities: ["terminal"] };
    const server = await serve(host, { grant, allowedOrigins: [files.origin] });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      await server.close();
      await host.dispose();
      expect(errors).toEqual([]);
    });
    await page.goto(`${files.origin}/#${new URLSearchParams({ url: server.url, token: server.token })}`);
    const run = (script, value) => page.evaluate(script, value);
    await run(async () => {
      window.session = await terminal.spawn("bash", { cols: 80, rows: 24, env: { HOME: "/nonexistent" } });
      /** The last view's lines, with wrapped rows joined. */
      window.lines = () => {
        const { normal } = views.at(-1).xterm.buffer;
        const all = [];
        for (let y = 0; y < normal.length; y++) {
          const row = normal.getLine(y);
          all.push((row.isWrapped ? (all.pop() ?? "") : "") + row.translateToString(true));
        }
        return all;
      };
      window.numbers = () => lines().flatMap((line) => (/^\d+(-{100})?$/.test(line) ? Number.parseInt(line, 10) : []));
    });
    const command = (text) => run((text) => session.run(text).then(() => {}), text);
    return { page, run, command, poll: (script) => expect.poll(() => run(script), { timeout: 30_000 }) };
  }

  test("a late view gets every line in colour while output goes on, and repeats no bell or answer", async () => {
    const { page, run, command, poll } = await open();
    await command(String.raw`printf '\a\e]9;hi\a\e]52;c;aGk=\a'; printf '\e[31m%s\e[0m\n' $(seq 5000)`);
    await run(async () => {
      window.heard = [];
      await session.write("for i in $(seq 5001 5400); do echo $i; sleep 0.002; done\r");
      await show(700, 300, { onBell: () => heard.push("bell"), onNotify: () => heard.push("notice") });
    });
    await poll(() => numbers()).toEqual(range(1, 5400));
    const colour = () => views[0].xterm.buffer.normal.getLine(100).getCell(0).getFgColor();
    expect(await run(colour)).toBe(1);
    expect(await run(() => heard)).toEqual([]);
    await poll(() => views[0].box.querySelector(".xterm-rows").textContent).toContain("5400");
    expect(await run(() => views[0].find("17", { backwards: true }))).toBe(true);
    await run(() => views[0].focus());
    await page.keyboard.press("Control+Shift+F");
    await page.getByLabel("Find", { exact: true }).fill("4999");
    await page.getByText("1 of 1").waitFor();
    expect(await page.getByText("Older output is not in this view").count()).toBe(0);
  });

  test("wrapped lines meet whole at the seam, at another width and under a full-screen program", async () => {
    const { run, command, poll } = await open();
    await command(`printf '%s${"-".repeat(100)}\\n' $(seq 1500); echo`);
    await run(() => show(380, 300));
    await poll(() => numbers()).toEqual(range(1, 1500));
    await run(() => session.write("printf '\\e[?1049h'; seq 9000 9100; read; printf '\\e[?1049l'\r"));
    await poll(() => texts()[0]).toContain("9100");
    await run(() => views[0].dispose());
    await run(() => show(1100, 400));
    await poll(() => numbers()).toEqual(range(1, 1500));
    await run(() => session.write("\r"));
    await poll(() => views[1].xterm.buffer.active.type).toBe("normal");
    expect(await run(() => numbers())).toEqual(range(1, 1500));
  });

  test("a clear lasts for later views, also once the host's screen has scrolled past it", async () => {
    const { run, command, poll } = await open();
    await command("seq 3000");
    await run(() => show(700, 300));
    await poll(() => numbers().length).toBe(3000);
    await run(() => views[0].clear());
    expect(await run(() => numbers())).toEqual([]);
    await command("seq 4001 4003");
    await run(() => show(700, 300));
    await poll(() => numbers()).toEqual(range(4001, 4003));
    await command("seq 4004 7000");
    await run(() => show(700, 300));
    await poll(() => numbers()).toEqual(range(4001, 7000));
  });

  test("output that is longer than the view is marked as cut, in onCommand, at a click and in Find", async () => {
    const { page, run, command, poll } = await open();
    await command("true");
    await run(() => {
      window.ended = [];
      const onCommand = (command) => command.phase === "end" && ended.push(command);
      return show(700, 300, { scrollback: 100, autoFocus: true, onCommand });
    });
    await command("seq 2");
    await command("seq 1500");
    await poll(() => ended.map(({ truncated, output }) => [truncated, output.split("\n").at(-1)])).toEqual([
      [undefined, "2"],
      [true, "1500"],
    ]);
    await page.keyboard.press("Control+Shift+ArrowUp");
    await page.locator(".pstdio-terminal-command[data-state=succeeded]").click();
    await page.getByText("Only the end of the output was copied").waitFor();
    await page.keyboard.press("Control+Shift+F");
    await page.getByLabel("Find", { exact: true }).fill("seq");
    await page.getByText("Older output is not in this view").waitFor();
    expect(await run(() => lines().findLast(Boolean))).toMatch(/[$#] $/);
  });

  test("the size goes back to the other person's, and then to the driver's", async () => {
    const { run, poll } = await open();
    const size = () => session.getScreen().then(({ cols, rows }) => `${cols}x${rows}`);
    await run(() => show(400, 200));
    await poll(size).not.toBe("80x24");
    const first = await run(size);
    await run(() => show(900, 300).then(() => views[1].write(" ")));
    await poll(size).not.toBe(first);
    await run(() => views[1].dispose());
    await poll(size).toBe(first);
    await run(() => views[0].dispose());
    await poll(size).toBe("80x24");
  });
});

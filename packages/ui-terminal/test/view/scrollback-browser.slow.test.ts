import { createHost } from "@pstdio/host";
import { ptyProvider, serve } from "@pstdio/host-node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

const APP = `const { terminal } = window.chatoss;
terminal.listSessions().then(([{ id }]) => terminal.mount(document.querySelector("div"), id));`;

describe.skipIf(!chromium)("a view's scrollback, in Chromium", { timeout: 90_000 }, () => {
  let browser;
  let files;

  beforeAll(async () => {
    browser = await launchBrowser();
    const script = async (path) => ({ body: await bundle(new URL(path, import.meta.url)), type: "text/javascript" });
    files = await serveFiles({
      "/": { body: '<!doctype html><body><script src="/page.js"></script>' },
      "/page.js": await script("../support/shared-page.ts"),
      "/shell": { body: '<!doctype html><div style="height: 300px"></div><script src="/shell.js"></script>' },
      "/shell.js": await script("../support/server-page.ts"),
      "/app": {
        body: '<!doctype html><div></div><script src="/global.js"></script><script src="/app.js"></script>',
        headers: { "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'" },
      },
      "/global.js": await script("../../src/global.ts"),
      "/app.js": { body: APP, type: "text/javascript" },
    });
  });
  afterAll(() => Promise.all([browser?.close(), files?.close()]));

  /** Opens a page with a Bash at its prompt, and no view yet. */
  async function open() {
    const host = createHost({ provider: ptyProvider(), approver: () => "once" });
    const grant = { appId: "app", capabilities: ["terminal", "terminal.session"] };
    const server = await serve(host, { grant, allowedOrigins: [files.origin] });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && errors.push(line.text()));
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
    return { host, server, page, run, command, poll: (script) => expect.poll(() => run(script), { timeout: 30_000 }) };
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

  test("a reload brings back 10,000 lines and no copy, and keeps a clear", async () => {
    const { server, page, run, poll } = await open();
    const options = JSON.stringify({ url: server.url, token: server.token });
    await page.goto(`${files.origin}/shell?${new URLSearchParams({ options })}`);
    const numbers = () => {
      const { normal } = views[0].xterm.buffer;
      const lines = Array.from({ length: normal.length }, (_, y) => normal.getLine(y).translateToString(true));
      return lines.filter((line) => /^\d+$/.test(line)).map(Number);
    };
    const offer = page.locator(".pstdio-terminal-offer");
    const copy = String.raw`printf '\e]52;c;aGk=\a'`;
    await run((copy) => views[0].write(`seq 5000; ${copy}; seq 5001 12000; ${copy}\r`), copy);
    await offer.waitFor();
    await expect.poll(async () => (await run(numbers)).at(-1)).toBe(12_000);

    await page.reload();
    await expect.poll(async () => (await run(numbers)).slice(-10_000)).toEqual(range(2001, 12_000));
    expect(await offer.count()).toBe(0);
    await run(() => views[0].clear());
    await run(() => views[0].write("seq 3\r"));
    await poll(numbers).toEqual([1, 2, 3]);
    await page.reload();
    await poll(numbers).toEqual([1, 2, 3]);
  });

  test("a sandboxed frame under a strict CSP gets older lines in colour", async () => {
    const { page, run, command } = await open();
    await command(String.raw`printf '\e[38;2;255;200;0mline-%s.\e[0m\n' $(seq 4000)`);
    await run(() => loadApp());
    const frame = page.frameLocator("iframe");
    await frame.getByText("line-4000.").waitFor();
    await frame.locator(".xterm-screen").click();
    await page.keyboard.press("Control+Shift+F");
    await frame.getByLabel("Find", { exact: true }).fill("line-7.");
    await frame.getByText("1 of 1").waitFor();
    await page.keyboard.press("Enter");
    const colour = await frame.getByText("line-8.").evaluate((span) => getComputedStyle(span).color);
    expect(colour).toBe("rgb(255, 200, 0)");
  });

  test("a watcher's view gets older lines, and cannot type, resize or clear for others", async () => {
    const { host, page, run, command, poll } = await open();
    await command("seq 3000");
    const grant = { appId: "app", capabilities: ["terminal.watch"] };
    const server = await serve(host, { grant, allowedOrigins: [files.origin] });
    onTestFinished(() => server.close());
    await run(
      async ([url, token]) => {
        window.refusals = [];
        const watched = await connect(url, token).reattachSession(session.id);
        await show(400, 200, { session: watched, autoFocus: true, onError: (error) => refusals.push(error) });
      },
      [server.url, server.token],
    );
    await poll(() => numbers()).toEqual(range(1, 3000));
    await page.keyboard.type("echo 77777\n");
    await run(() => views[0].write("echo 88888\r"));
    await run(() => views[0].clear());
    await command("echo 3001");
    await poll(() => numbers()).toEqual([3001]);
    await expect(run(() => views[0].kill())).rejects.toThrow(/capabilit/);
    expect(await run(() => [sizes(), refusals])).toEqual([["80x24"], []]);
    await run(() => show(700, 300));
    await poll(() => numbers()).toEqual(range(1, 3001));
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

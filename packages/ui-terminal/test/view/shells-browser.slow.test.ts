import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createNodeHost, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { startProxy } from "../../../../test/support/proxy.ts";
import { systemProgram } from "../../../../test/support/system.ts";

const vim = systemProgram("vim");
const tmux = systemProgram("tmux");
const shells = { bash: systemProgram("bash"), zsh: systemProgram("zsh"), fish: systemProgram("fish") };

describe.skipIf(!chromium)("real shells in views and tabs", () => {
  let browser;
  let files;
  beforeAll(async () => {
    browser = await launchBrowser();
    files = await serveFiles({
      "/": { body: '<!doctype html><meta charset="utf-8"><body><script src="/page.js"></script>' },
      "/page.js": {
        body: await bundle(new URL("../support/shells-page.ts", import.meta.url)),
        type: "text/javascript",
      },
    });
  });
  afterAll(() => Promise.all([browser?.close(), files?.close()]));

  async function open(context, { shell = shells.bash, ...options } = {}) {
    vi.stubEnv("SHELL", shell);
    const host = createNodeHost();
    const grant = { appId: "app", capabilities: ["terminal", "terminal.session"], terminalCommandPrefixes: ["sh"] };
    const server = await serve(host, { grant, allowedOrigins: [files.origin] });
    const proxy = await startProxy(context, new URL(server.url).port);
    const page = await browser.newPage({ permissions: ["clipboard-read"] });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    context.onTestFinished(async () => {
      vi.unstubAllEnvs();
      await page.close();
      await server.close();
      await host.dispose();
      expect(errors).toEqual([]);
    });
    await page.goto(`${files.origin}/#${new URLSearchParams({ url: proxy.origin, token: server.token, ...options })}`);
    const poll = (script) => expect.poll(() => page.evaluate(script));
    const shows = (text) => expect.poll(() => page.locator(".pstdio-terminal:visible").innerText()).toContain(text);
    const { terminal } = createTerminalClient(host.connect(grant).peer);
    return { page, keys: page.keyboard, proxy, poll, shows, terminal };
  }

  /** Each mark's state, with the text of the row that it is beside. */
  const marks = () =>
    [...document.querySelectorAll(".pstdio-terminal-command")]
      .filter((mark) => mark.checkVisibility())
      .map((mark) => [mark.offsetTop, mark.dataset.state])
      .sort(([one], [other]) => one - other)
      .map(([top, state]) => {
        const row = [...document.querySelectorAll(".xterm-rows > div")].find((each) => each.offsetTop === top);
        return `${state}: ${row?.textContent.trim().split(/\s/).at(-1)}`;
      });

  test.for(
    Object.keys(shells).flatMap((name) => [
      [name, "bridge"],
      [name, "session"],
    ]),
  )("%s in a %s marks its commands, and no program can forge a mark", async ([name, source], context) => {
    context.skip(!shells[name]);
    const { page, keys, poll } = await open(context, { shell: shells[name] });
    await page.evaluate(async (source) => {
      const request = { cwd: "/", env: { ZDOTDIR: "/nonexistent", fish_greeting: "" } };
      show(source === "bridge" ? { bridge: newBridge(), request } : { session: await terminal.spawnShell(request) });
    }, source);
    await poll(() => heard).toEqual(["/"]);
    const forged = String.raw`printf '\033]133;D;0\007\033]133;C\007one\ntwo\n'; false`;
    for (const [line, count] of [
      ["cd /usr", 4],
      [forged, 6],
    ]) {
      await keys.type(`${line}\n`);
      await poll(() => heard.length).toBe(count);
    }
    expect(await page.evaluate(() => heard)).toEqual([
      "/",
      { phase: "start", cwd: "/" },
      { phase: "end", cwd: "/", exitCode: 0, output: "" },
      "/usr",
      { phase: "start", cwd: "/usr" },
      { phase: "end", cwd: "/usr", exitCode: 1, output: "one\ntwo" },
    ]);
    await poll(marks).toEqual([expect.stringMatching(/^succeeded: .*usr$/), expect.stringMatching(/^failed: /)]);
  });

  test.for([
    ["bash", "for a in 1\ndo printf 'A%0150dZ' 0\ndone"],
    ["zsh", "for a in 1\ndo printf 'A%0150dZ' 0\ndone"],
    ["fish", "for a in 1\nprintf 'A%0150dZ' 0\nend"],
  ])(
    "%s marks the first of several lines, and an unfinished last line is whole at any width",
    async ([name, lines], context) => {
      context.skip(!shells[name]);
      const { page, keys, poll } = await open(context, { shell: shells[name] });
      await page.evaluate(async () => show({ session: await terminal.spawnShell({ cwd: "/" }) }));
      await poll(() => heard).toEqual(["/"]);
      await keys.type(`${lines}\n`);
      const output = `A${"0".repeat(150)}Z`;
      await poll(() => heard.at(-1).output).toBe(output);
      await poll(marks).toEqual(["succeeded: 1"]);
      await keys.type("\n");
      await poll(() => view.xterm.buffer.active.cursorY).toBeGreaterThan(name === "bash" ? 4 : 5);
      await page.evaluate(() => view.xterm.resize(50, view.xterm.rows));
      await keys.press("Control+Shift+ArrowUp");
      await poll(() => view.xterm.getSelection()).toBe(output);
    },
  );

  test("watching sends a full-screen program no click and no wheel", async (context) => {
    const { page, keys, shows, terminal } = await open(context);
    const script = "stty raw -echo; printf '\\033[?1049hone'; head -c1 >/dev/null; printf '\\033[?1000htwo'; cat -v";
    const session = await terminal.spawn("sh", { args: ["-c", script] });
    await page.evaluate(async (id) => show({ session: await terminal.reattachSession(id), watch: true }), session.id);
    await shows("one");
    await page.mouse.move(100, 100);
    await page.mouse.wheel(0, 300);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await session.write("x");
    await shows("two");
    await page.mouse.click(100, 100);
    await keys.type("k");
    expect((await session.waitFor({ text: "k" })).lines[0]).toBe("onetwok");
  });

  test("a late view has the marks, jumps between them, copies an output, and links a file in its folder", async (context) => {
    const { page, keys, poll, terminal } = await open(context);
    const shell = await terminal.spawnShell({ cwd: "/usr" });
    for (const line of ["seq 100", "echo src/a.ts:12", "cd /; false"]) await shell.run(line);
    await page.evaluate(async (id) => show({ session: await terminal.reattachSession(id) }), shell.id);
    await poll(marks).toEqual(["succeeded: src/a.ts:12", "failed: false"]);

    await page.getByText("src/a.ts:12", { exact: true }).hover({ force: true });
    await page.locator(".xterm-cursor-pointer").waitFor();
    await page.mouse.down();
    await page.mouse.up();
    await poll(() => heard).toEqual(["/", { path: "src/a.ts", line: 12, cwd: "/usr" }]);
    await page.locator("[data-state=succeeded]").click();
    await poll(() => navigator.clipboard.readText()).toBe("src/a.ts:12");

    for (let jumps = 0; jumps < 3; jumps++) await keys.press("Control+Shift+ArrowUp");
    await poll(marks).toEqual(["succeeded: 100"]);
    expect((await page.evaluate(() => view.xterm.getSelection())).trim().split("\n")).toHaveLength(100);
    await keys.press("Control+Shift+ArrowDown");
    await poll(() => view.xterm.getSelection()).toBe("src/a.ts:12");
  });

  test.for([
    ["the cursor", "seq 55; printf 'the error'; read line"],
    ["the last line of one that has ended", "seq 55; echo the error"],
    ["the last line, where the cursor is hidden", "printf '\\033[?25l'; seq 55; printf 'the error\\033[H'; read line"],
  ])("a session that is taller than the view has %s in sight", async ([, script], context) => {
    const { page, terminal } = await open(context);
    const session = await terminal.spawn("sh", { args: ["-c", script], cols: 120, rows: 60 });
    await session.waitFor({ text: "the error" });
    const attach = async (id) =>
      show({ session: await terminal.reattachSession(id, { includeEnded: true }), watch: true });
    await page.evaluate(attach, session.id);
    await expect.poll(async () => (await page.getByText("the error").boundingBox()).y).toBeLessThan(300);
    expect(await session.getScreen()).toMatchObject({ cols: 120, rows: 60 });
  });

  test.skipIf(!vim)(
    "the panel's tabs come back after a reload and a cut, and closing one kills its shell",
    async (context) => {
      const { page, keys, proxy, shows, terminal } = await open(context, { panel: 1 });
      const titles = () => expect.poll(() => page.getByRole("tab").allTextContents());
      await titles().toEqual(["bash"]);
      await keys.type("vim -u NONE -N -n\n");
      await titles().toEqual(["vim"]);
      await keys.type("iunsaved");
      await keys.press("Alt+Shift+N");
      await titles().toEqual(["vim", "bash"]);
      await keys.press("Alt+Shift+ArrowLeft");
      await shows("unsaved");
      await page.reload();
      await titles().toEqual(["vim", "bash"]);
      await shows("unsaved");

      const mend = proxy.cut();
      await shows("keys are not being sent");
      await keys.type(" lost");
      mend();
      await expect.poll(() => page.locator("[data-reconnecting]").count()).toBe(0);
      await keys.type(" text");
      await shows("unsaved text");
      await keys.press("Alt+Shift+N");
      await titles().toEqual(["vim", "bash", "bash"]);

      await page.locator(".pstdio-panel-close").nth(1).dblclick();
      await expect.poll(terminal.listSessions).toHaveLength(2);
      await titles().toEqual(["vim", "bash"]);
      await page.evaluate(() => root.unmount());
      await expect.poll(terminal.listSessions).toEqual([]);
    },
  );

  test("the question about closing a tab promises only a hang-up, and goes when the job ends", async (context) => {
    const { page, keys, shows, terminal } = await open(context, { panel: 1 });
    await page.getByRole("tab", { name: "bash" }).waitFor();
    await keys.type("(trap '' HUP; exec head -1)\n");
    await page.getByRole("tab", { name: "head active" }).waitFor();
    await keys.press("Alt+Shift+W");
    expect(await page.getByRole("alertdialog").textContent()).toContain("hangs up on it, which ends most programs");
    const [{ id }] = await terminal.listSessions();
    await page.getByRole("alertdialog").evaluate((question) => {
      new MutationObserver(() => {
        if (!question.isConnected) window.focusAsItWent ??= document.activeElement.tagName;
      }).observe(question.parentElement, { childList: true });
    });
    await (await terminal.reattachSession(id)).key("ctrl+c");
    await page.getByRole("alertdialog").waitFor({ state: "detached" });
    // A key would be lost in any moment between the question and the terminal.
    expect(await page.evaluate(() => window.focusAsItWent)).toBe("TEXTAREA");
    await keys.type("echo kept-$((6 * 7))\n");
    await shows("kept-42");
  });

  test.for(["terminal", "peer"])(
    "a tab on a %s asks about a busy or suspended program by name",
    async (panel, context) => {
      context.skip(!vim);
      const { page, keys, shows } = await open(context, { panel });
      async function expectQuestion(words) {
        await keys.press("Alt+Shift+W");
        await expect.poll(() => page.getByRole("alertdialog").textContent()).toContain(words);
        await page.getByRole("button", { name: "Keep open" }).click();
      }
      const idle = () => page.getByRole("tab", { name: "bash", exact: true }).waitFor();
      await idle();
      await keys.type("vim -u NONE -N -n -c 'set title titlestring=Notes'\n");
      await shows("~   ");
      await page.getByRole("tab", { name: "active" }).waitFor();
      await expectQuestion("vim is running");
      await keys.press("Control+z");
      await shows("Stopped");
      await idle();
      await expectQuestion("vim is suspended or in the background");
      await keys.type("fg\n");
      await page
        .getByRole("tab", { name: "vim active" })
        .or(page.getByRole("tab", { name: "Notes active" }))
        .waitFor();
      await keys.type(":q\n");
      await idle();
      await keys.press("Alt+Shift+W");
      await page.getByText("No terminal is open.").waitFor();
    },
  );

  test.for(["terminal", "peer"])(
    "a tab on a %s drops the last title of a program that has gone",
    async (panel, context) => {
      const { page, keys, shows } = await open(context, { panel });
      await page.getByRole("tab", { name: "bash", exact: true }).waitFor();
      await keys.type(String.raw`sh -c 'read go; seq 30000; printf "\033]0;Gone\007"'; echo "over $?"`);
      await keys.press("Enter");
      await page.getByRole("tab", { name: "sh active", exact: true }).waitFor();
      await keys.press("Enter");
      await shows("over 0");
      await page.getByRole("tab", { name: "bash", exact: true }).waitFor();
    },
  );

  test.for(Object.keys(shells))("the state of %s names a background job until it ends", async (name, context) => {
    context.skip(!shells[name]);
    const { terminal } = await open(context, { shell: shells[name] });
    const shell = await terminal.spawnShell({ env: { ZDOTDIR: "/nonexistent" } });
    let state;
    shell.onStateChange((now) => (state = now));
    await shell.write("sleep 600 &\r");
    await expect.poll(() => state?.backgroundJob).toBe("sleep");
    await shell.write("kill %1\r");
    await expect
      .poll(() => state)
      .toEqual({ busy: false, waiting: true, wants: "text", waitsAt: "prompt", foregroundProcess: name });
  });

  test("a server's shell restarts and is killed, and a session that was passed in is only killed", async (context) => {
    const { page, poll, shows, terminal } = await open(context);
    const live = () => expect.poll(async () => (await terminal.listSessions()).filter((each) => each.live).length);
    await page.evaluate(() => {
      const server = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
      window.ids = [];
      show({ server, killOnUnmount: false, onSessionOpen: (id) => ids.push(id) });
      view.write("echo one-$((6 * 7))\r");
    });
    await shows("one-42");
    await page.evaluate(() => view.restart());
    await poll(() => new Set(ids).size).toBe(2);
    await live().toBe(1);
    await page.evaluate(() => view.kill());
    await page.locator("[data-status=exited]").waitFor();

    await page.evaluate(async () => show({ session: await terminal.spawnShell() }));
    await expect(page.evaluate(() => view.restart())).rejects.toThrow("restart needs a server or a bridge");
    await live().toBe(1);
    await page.evaluate(() => view.kill());
    await live().toBe(0);
  });

  test("a jump stays in the view after its command has scrolled out of it", async (context) => {
    const { page, keys, poll, shows } = await open(context);
    await page.evaluate(() => show({ bridge: newBridge(), scrollback: 1000 }));
    await keys.type("seq 1500\n");
    await poll(() => heard.at(-1)?.phase).toBe("end");
    await keys.press("Control+Shift+ArrowUp");
    await poll(() => view.xterm.buffer.active.viewportY).toBe(0);
    await keys.press("Control+Shift+ArrowDown");
    await keys.type("echo got-$((6 * 7))\n");
    await shows("got-42");
  });

  test("tmux and vim copy, and neither a reconnect nor a late view repeats that", async (context) => {
    context.skip(!tmux || !vim);
    const { page, keys, proxy, poll, shows } = await open(context);
    const cwd = mkdtempSync(join(tmpdir(), "copies-"));
    context.onTestFinished(() => rmSync(cwd, { recursive: true }));
    const yank = String.raw`call echoraw("\e]52;c;" . trim(system('base64', @0)) . "\x07\e]9;Yanked\x07")`;
    writeFileSync(join(cwd, "vimrc"), `set nocompatible\ncall setline(1, 'from vim')\nautocmd TextYankPost * ${yank}`);
    await page.evaluate(async (cwd) => {
      Object.assign(window, { notes: [], session: await terminal.spawnShell({ cwd }) });
      show({ session, onNotify: ({ body }) => notes.push(body) });
    }, cwd);
    async function expectCopy(text) {
      await page.getByRole("button", { name: "Copy" }).click();
      await poll(() => navigator.clipboard.readText()).toBe(text);
    }
    await keys.type(
      "EDITOR= VISUAL= tmux -S socket -f /dev/null set -g destroy-unattached on \\; new 'echo from-$((6 * 7)); cat'\n",
    );
    await shows("from-42");
    for (const key of ["Control+b", "[", "ArrowUp", "Control+Space", "Control+a", "Alt+w"]) await keys.press(key);
    await expectCopy("from-42");
    await keys.press("Control+d");
    await shows("[exited]");
    await keys.type("vim -u vimrc -n -i NONE\n");
    await shows("from vim");
    await keys.type("y$");
    await expectCopy("from vim");

    const mend = proxy.cut();
    await page.locator("[data-reconnecting]").waitFor();
    mend();
    await page.locator("[data-reconnecting]").waitFor({ state: "detached" });
    await page.evaluate(() => show({ session, onNotify: ({ body }) => notes.push(body) }));
    await keys.type("A again");
    await expect.poll(() => page.locator(".xterm-rows", { hasText: "from vim again" }).count()).toBe(2);
    expect(await page.locator(".pstdio-terminal-offer").count()).toBe(0);
    expect(await page.evaluate(() => notes)).toEqual(["Yanked"]);
  });
});

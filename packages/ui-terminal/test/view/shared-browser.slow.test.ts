import { createHost } from "@pstdio/host";
import { ptyProvider, serve } from "@pstdio/host-node";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { systemProgram } from "../../../../test/support/system.ts";

const vim = systemProgram("vim");

const APP = `<!doctype html><div id="view" style="height: 300px"></div><script src="/global.js"></script>
<script type="module">
  const { terminal } = window.chatoss;
  const [earlier] = await terminal.listSessions();
  const session = earlier ? await terminal.reattachSession(earlier.id) : await terminal.spawn("sh");
  terminal.mount(document.getElementById("view"), session.id);
  await session.paste(earlier ? "echo again-$((kept + 1))" : "kept=41; echo first-$kept");
  await session.key("enter");
</script>`;

describe.skipIf(!chromium)("views of a real PTY, in Chromium", () => {
  let browser;
  let files;

  beforeAll(async () => {
    browser = await launchBrowser();
    const script = async (path) => ({ body: await bundle(new URL(path, import.meta.url)), type: "text/javascript" });
    files = await serveFiles({
      "/": { body: '<!doctype html><body><script src="/page.js"></script>' },
      "/app": { body: APP },
      "/page.js": await script("../support/shared-page.ts"),
      "/global.js": await script("../../src/global.ts"),
    });
  });
  afterAll(() => Promise.all([browser?.close(), files?.close()]));

  async function open() {
    const host = createHost({ provider: ptyProvider() });
    const grant = { appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: ["sh", vim ?? "vim"] };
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
    const spawn = (program, ...args) =>
      run(
        async ([program, args]) => {
          window.session = await terminal.spawn(program, { args });
        },
        [program, args],
      );
    return { page, run, spawn, poll: (script) => expect.poll(() => run(script)) };
  }

  /** A program that prints `output` after one key, and then shows its input. */
  const echoing = (output) => ["sh", "-c", `stty raw -echo; printf 'ready'; head -c1; printf '${output}:'; cat -v`];
  const hostText = async () => (await session.getScreen()).lines.join("").trim();

  test.for([
    ["plain", ""],
    ["modifyOtherKeys", "\\033[>4;2m"],
    ["kitty", "\\033[>1u"],
    ["kitty's all-keys", "\\033[>29u"],
  ])("in %s mode, a key has the same bytes from a person as from key()", async ([, mode]) => {
    const { page, run, spawn, poll } = await open();
    await spawn("sh", "-c", `stty raw -echo; printf '${mode}ready'; cat -v`);
    await poll(hostText).toBe("ready");
    // The view joins after the mode was set, so it learns of it from the snapshot.
    await run(() => show(600, 340, { autoFocus: true }));
    await poll(() => texts()[0]).toContain("ready");
    const inBrowser = { ctrl: "Control", left: "ArrowLeft", up: "ArrowUp", pagedown: "PageDown" };
    // biome-ignore format: a table
    const keys = [
      "a", "enter", "escape", "tab", "backspace", "up", "f3", "pagedown", "shift+enter", "ctrl+enter", "alt+enter", "shift+tab",
      "ctrl+left", "alt+left", "ctrl+shift+up", "ctrl+space", "ctrl+]", "ctrl+a", "ctrl+/", "alt+b", "ctrl+alt+x", "ctrl+backspace",
      "shift+f5", "alt+delete",
    ];
    for (const key of keys) {
      const named = (part) => inBrowser[part] ?? (part.length > 1 ? part[0].toUpperCase() + part.slice(1) : part);
      await page.keyboard.press(key.split("+").map(named).join("+"));
      await run(
        (key) =>
          session
            .write("«")
            .then(() => session.key(key))
            .then(() => session.write("»")),
        key,
      );
    }
    const pairs = async () => (await run(() => session.getOutput())).split("ready")[1].split("M-BM-;").slice(0, -1);
    await expect.poll(pairs).toHaveLength(keys.length);
    const [fromPerson, fromKey] = await Promise.all(
      [0, 1].map(async (side) => (await pairs()).map((pair, at) => [keys[at], pair.split("M-BM-+")[side]])),
    );
    expect(fromPerson).toEqual(fromKey);
  });

  test.skipIf(!vim)("a view that joins a running vim matches one that watched from the start", async () => {
    const { run, spawn, poll } = await open();
    await spawn("sh");
    await run(() => show(600, 340));
    await run((vim) => session.write(`seq 60; LC_ALL=C.UTF-8 ${vim} --clean -n a.c; echo done-$?\r`), vim);
    await poll(() => texts()[0]).toContain('"a.c"');
    await run(() => session.write('i/* 漢字 😀 é */\rint main() { return puts("hi"); }\x1b'));
    await run(() => session.write(":set number cursorline hlsearch | vsplit\r/main\rvee"));
    await poll(() => texts()[0]).toContain("-- VISUAL --");
    await run(() => show(420, 240, { theme: "light" }));

    const match = () =>
      expect.poll(async () => {
        const [first, late] = await run(() => views.map(picture));
        expect(late).toEqual(first);
        return first.type;
      });
    await match().toBe("alternate");
    expect(await run(() => texts()[1])).toContain("漢字 😀");
    await run(() => session.write("\x1b:qa!\r"));
    await poll(() => texts()[1]).toContain("done-0");
    await match().toBe("normal");
  });

  test("a click in a view that joined late arrives in SGR form", async () => {
    const { page, run, spawn, poll } = await open();
    await spawn("sh", "-c", "stty raw -echo; printf '\\033[?1000h\\033[?1006hready'; cat -v");
    await poll(hostText).toBe("ready");
    await run(() => show(600, 300));
    await poll(() => texts()[0]).toBe("ready");
    await page.locator(".xterm-screen").click({ position: { x: 2, y: 2 } });
    await poll(() => texts()[0]).toBe("ready^[[<0;1;1M^[[<0;1;1m");
  });

  test.each([0, 1, 2])("a query gets one reply with %i views, and none from a replay", async (count) => {
    const { run, spawn, poll } = await open();
    await spawn(...echoing("\\033[?1004h\\033[6n"));
    await poll(hostText).toBe("ready");
    for (let shown = 0; shown < count; shown++) await run(() => show(400, 200));
    await run(() => session.write("!"));
    await poll(hostText).toContain("R");
    await run(() => show(400, 200));
    await poll(() => texts().every((text) => text.includes("R"))).toBe(true);
    // Whatever a view had answered would arrive before its key.
    await run(() => views.map(({ xterm }) => xterm.input(".")));
    await poll(hostText).toBe(`ready!:^[[1;7R${".".repeat(count + 1)}`);
  });

  test("a colour that is set in the same sequence as a query still shows", async () => {
    const { page, run, spawn } = await open();
    await spawn(...echoing("\\033]4;2;?;1;#010203\\007\\033[31mred\\033[m"));
    await run(() => show(600, 300, { minimumContrastRatio: 1 }));
    await expect.poll(() => run(() => texts()[0])).toBe("ready");
    await run(() => session.write("!"));
    const red = page.locator(".xterm-rows span:text-is('red')");
    await expect.poll(() => red.evaluate((span) => getComputedStyle(span).color)).toBe("rgb(1, 2, 3)");
  });

  test("the session takes the size of a view that is alone, changes or takes input, and of no other", async () => {
    const { page, run, spawn, poll } = await open();
    await spawn("sh", "-c", "cat");
    await run(() => {
      // As under StrictMode, where a view that is gone at once must not count as company.
      show(0, 0);
      views.pop().dispose();
      return show(600, 300);
    });
    await poll(() => sizes()[0]).not.toBe("80x24");
    const [large] = await run(() => sizes());
    /** Output comes after any resize that a view had asked for. */
    async function settledSizes(word) {
      await run(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      await run((word) => session.write(`${word}\r`), word);
      await expect.poll(() => run((word) => texts().every((text) => text.includes(word)), word)).toBe(true);
      return run(() => [...new Set(sizes())]);
    }

    await run(() => Promise.all([show(300, 150), show(200, 100, { readOnly: true })]));
    await run(() => {
      views[2].box.style.width = "250px";
      views[2].xterm.input("x");
    });
    expect(await settledSizes("joined")).toEqual([large]);
    const overflows = (grids) => grids.map((grid) => grid.scrollWidth > grid.clientWidth);
    expect(await page.locator(".pstdio-terminal-grid").evaluateAll(overflows)).toEqual([false, true, true]);

    await run(() => views[1].focus());
    await page.keyboard.type("k");
    const [small, ...others] = await settledSizes("typed");
    expect([small === large, others]).toEqual([false, []]);
    expect(await page.locator(".pstdio-terminal-grid").evaluateAll(overflows)).toEqual([false, false, true]);

    await run(() => (views[0].box.style.width = "800px"));
    const [wide] = await settledSizes("widened");
    expect(Number.parseInt(wide, 10)).toBeGreaterThan(Number.parseInt(large, 10));
  });

  test("a sandboxed page with only the global runs a shell, and finds it again after a reload", async () => {
    const { page, run } = await open();
    const shown = () => expect.poll(() => page.frameLocator("iframe").locator("#view .xterm-rows").textContent());
    await run(() => loadApp());
    await shown().toContain("first-41");
    await page.reload();
    await run(() => loadApp());
    await shown().toContain("again-42");
    await shown().toContain("first-41");
  });
});

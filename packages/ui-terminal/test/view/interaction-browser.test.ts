import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { Emulator } from "../../../host/src/screen/emulator.ts";

describe.skipIf(!chromium)("using a view under a strict CSP", () => {
  let browser;
  let server;
  let context;
  let page;

  beforeAll(async () => {
    browser = await launchBrowser();
    context = await browser.newContext();
    page = await context.newPage();
    server = await serveFiles({
      "/": { body: '<!doctype html><iframe sandbox="allow-scripts" src="/frame" width="1200" height="680"></iframe>' },
      "/frame": {
        body: '<!doctype html><meta charset="utf-8"><body><script src="/page.js"></script>',
        headers: { "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'" },
      },
      "/page.js": { body: await bundle(new URL("../support/page.ts", import.meta.url)), type: "text/javascript" },
      "/linked": { body: "linked" },
    });
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  /** One view, in a sandboxed frame unless `path` is the frame's own. The test fails on any error or violation. */
  async function open({ path = "/", platform, ...options } = {}) {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server.origin + path);
    const frame = page.frames().at(-1);
    const run = (script, value) => frame.evaluate(script, value);
    const poll = (script) => expect.poll(() => run(script));
    onTestFinished(async () => {
      errors.push(...(await run(() => violations)));
      page.removeAllListeners("pageerror");
      expect(errors).toEqual([]);
    });
    if (platform) await run((value) => void Object.defineProperty(navigator, "platform", { value }), platform);
    await run((options) => void Object.assign(window, show("width: 600px; height: 200px", options)), options);
    await frame.locator("[data-status=open]").click();

    /** Prints `text`, and waits until it is drawn. */
    const print = (text) =>
      run(async (text) => {
        const parsed = new Promise((resolve) => view.xterm.onWriteParsed(resolve));
        mock.channels[0].emit(text);
        await parsed.then(twoFrames);
      }, text);
    async function pointAt(column, row) {
      const { x, y, width, height } = await frame.locator(".xterm-screen").boundingBox();
      const [cols, rows] = await run(() => [view.xterm.cols, view.xterm.rows]);
      await page.mouse.move(x + ((column + 0.5) * width) / cols, y + ((row + 0.5) * height) / rows);
      await run(() => twoFrames());
    }
    async function clickAt(column, row, options) {
      await pointAt(column, row);
      await page.mouse.down(options);
      await page.mouse.up(options);
    }
    const input = () => poll(() => mock.channels[0].input);
    return { frame, run, poll, print, pointAt, clickAt, input, keys: page.keyboard };
  }

  async function copyFromPage({ run, keys }, text) {
    await run((value) => {
      const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value }));
      field.focus();
      field.select();
    }, text);
    await keys.press("Control+c");
    await run(() => view.focus());
  }

  test.each([
    ["Linux x86_64", "Control+c", "Control+Shift+V"],
    ["Linux x86_64", "Control+Shift+C", "Shift+Insert"],
    ["Win32", "Control+c", "Control+v"],
  ])("on %s, %s copies, %s pastes, and Ctrl-C then interrupts", async (platform, copy, paste) => {
    const { run, print, keys, input } = await open({ platform });
    const word = crypto.randomUUID();
    await print(`${word} rest`);
    await run((length) => view.xterm.select(0, 0, length), word.length);
    await keys.press(copy);
    await keys.press("Control+c");
    await keys.press(paste);
    await input().toBe(`\x03${word}`);
  });

  test("a paste cannot end its brackets, and a program cannot read or write the clipboard", async () => {
    const opened = await open();
    await copyFromPage(opened, "a\x1b[201~echo x\n\x03");
    await opened.print("\x1b]52;c;?\x07\x1b]52;c;ZXZpbA==\x07\x1b[?2004h");
    await opened.keys.press("Control+v");
    await opened.keys.press("Control+Shift+V");
    await opened.input().toBe("\x16\x1b[200~a␛[201~echo x\r␃\x1b[201~");
  });

  test("a read-only view takes no paste", async () => {
    const opened = await open({ readOnly: true });
    await copyFromPage(opened, "pasted");
    await opened.keys.press("Control+Shift+V");
    await opened.run(() => view.update({ readOnly: false }));
    await opened.keys.press("x");
    await opened.input().toBe("x");
  });

  test("the find bar walks the scrollback by keyboard, and the program hears none of it", async () => {
    const { frame, run, poll, print, keys, input } = await open();
    await print(`needle\r\n${"hay\r\n".repeat(50)}Needle\r\nneedle`);
    const row = () => poll(() => view.xterm.getSelectionPosition()?.start.y);
    await keys.press("Control+Shift+F");
    await keys.type("needle");
    await row().toBe(0);
    await poll(() => view.xterm.buffer.active.viewportY).toBe(0);
    await keys.press("Enter");
    await row().toBe(51);
    await frame.getByRole("button", { name: "Next match" }).click();
    await row().toBe(52);
    await frame.getByRole("textbox", { name: "Find" }).press("Shift+Enter");
    await row().toBe(51);
    await frame.getByRole("textbox", { name: "Find" }).fill("absent");
    await frame.getByRole("search").getByText("No matches").waitFor();
    await keys.press("Escape");
    expect(await frame.getByRole("search").count()).toBe(0);
    await keys.press("Control+f");
    await input().toBe("\x06");
    expect(await run(() => mock.channels[0].sizes)).toEqual([]);
  });

  test("on macOS, Ctrl-C interrupts even with a selection, and Cmd-F finds", async () => {
    const { frame, run, print, keys, input } = await open({ platform: "MacIntel" });
    await print("text");
    await run(() => view.xterm.selectAll());
    await keys.press("Control+c");
    await input().toBe("\x03");
    await keys.press("Meta+f");
    expect(await frame.getByRole("search").count()).toBe(1);
  });

  test("only http(s) links reach onLink, and a label shows where it leads", async () => {
    const { frame, run, poll, print, pointAt, clickAt } = await open();
    await run(() => {
      window.links = [];
      view.update({ onLink: (url) => links.push(url) });
    });
    const labelled = (url) => `\x1b]8;;${url}\x07a label\x1b]8;;\x07`;
    const [plain, hidden] = [`${server.origin}/plain?a=1`, "https://example.invalid/hidden"];
    const refused = [labelled("javascript:void(0)"), labelled("file:///tmp"), "ftp://example.invalid/"];
    await print([...refused, `(${plain}).`, labelled(hidden)].join("\r\n"));
    for (const row of [0, 1, 2, 3]) await clickAt(3, row);
    await pointAt(3, 4);
    expect(await frame.locator(".xterm").getAttribute("title")).toBe(hidden);
    await clickAt(3, 4);
    await clickAt(3, 3, { button: "right" });
    await poll(() => links).toEqual([plain, hidden]);
  });

  test("without onLink, a link opens a tab that has no opener and no referrer", async () => {
    const { print, clickAt } = await open({ path: "/frame" });
    await print(`${server.origin}/linked`);
    const [tab] = await Promise.all([context.waitForEvent("page"), clickAt(3, 0)]);
    onTestFinished(() => tab.close());
    await tab.waitForURL(`${server.origin}/linked`);
    expect(await tab.evaluate(() => [window.opener, document.referrer])).toEqual([null, ""]);
  });

  test("wide characters, emoji and long repeats leave the cursor where the host's screen has it", async () => {
    const { run, print, input } = await open();
    const samples = ["日本語", "😀🥰", "e\u0301", "👩‍💻", "❤️", "ｱＡ한", "x\x1b[99999b"];
    const text = samples.map((sample) => `\r${sample}\x1b[6n`).join("");
    const { reply } = new Emulator(...(await run(() => [view.xterm.cols, view.xterm.rows]))).write(Buffer.from(text));
    expect(reply.startsWith("\x1b[1;7R\x1b[1;5R\x1b[1;2R")).toBe(true);
    await print(text);
    await input().toBe(reply);
  });

  test("an input method's text is shown while it is composed, and sent once when committed", async () => {
    const { frame, keys, input } = await open({ path: "/frame" });
    const devtools = await context.newCDPSession(page);
    await devtools.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
    await frame.locator(".composition-view", { hasText: "にほん" }).waitFor();
    await input().toBe("");
    await devtools.send("Input.insertText", { text: "日本" });
    await input().toBe("日本");
    await keys.press("Enter");
    await input().toBe("日本\r");
  });

  test("thirty views that want WebGL stay readable, also when a context is lost", async () => {
    const { frame, run, poll } = await open({ renderer: "webgl" });
    await run(() => {
      const css = "width: 190px; height: 70px; float: left";
      box.style.cssText = css;
      window.views = [view, ...Array.from({ length: 29 }, () => show(css, { renderer: "webgl" }).view)];
    });
    const drawnBy = (name) => frame.locator(`[data-renderer=${name}]`);
    await expect.poll(() => drawnBy("webgl").count()).toBe(8);
    await poll(() => mock.channels.length).toBe(30);
    await run(() => {
      for (const channel of mock.channels) channel.emit("\x1b[38;2;0;255;0m████");
    });
    const boxes = await run(() => views.map(({ xterm }) => xterm.element.getBoundingClientRect().toJSON()));

    /** How many views have the green text in a picture of the frame. */
    async function countReadable() {
      const png = [...(await page.locator("iframe").screenshot())];
      return page.evaluate(
        async ([png, boxes]) => {
          const picture = await createImageBitmap(new Blob([Uint8Array.from(png)]));
          const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
          canvas.drawImage(picture, 0, 0);
          return boxes.filter(({ x, y }) => canvas.getImageData(x + 22, y + 15, 1, 1).data[1] > 200).length;
        },
        [png, boxes],
      );
    }
    await expect.poll(countReadable).toBe(30);

    await run(() => {
      const context = box.querySelector(".xterm-screen > canvas:not([class])").getContext("webgl2");
      context.getExtension("WEBGL_lose_context").loseContext();
    });
    await expect.poll(() => drawnBy("dom").count()).toBe(23);
    await poll(() => box.querySelector(".xterm-rows span")?.style.color).toBe("rgb(0, 255, 0)");
    await expect.poll(countReadable).toBe(30);

    // The lost view's place is free, and so is that of a view that is removed or changes its mind.
    await run(() => {
      views[1].dispose();
      views[2].update({ renderer: "dom" });
      for (let count = 0; count < 4; count++) show("width: 190px; height: 70px; float: left", { renderer: "webgl" });
    });
    await expect.poll(() => drawnBy("webgl").count()).toBe(8);
  });

  test("by default a view draws with the DOM where WebGL runs in software, and an unknown renderer is refused", async () => {
    const { run, print } = await open();
    await print("text");
    const [driver, renderer] = await run(() => {
      const context = document.createElement("canvas").getContext("webgl2");
      const name = context.getParameter(context.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
      return [name, box.firstChild.dataset.renderer];
    });
    expect(renderer).toBe(/SwiftShader|llvmpipe/.test(driver) ? "dom" : "webgl");
    await expect(run(() => view.update({ renderer: "canvas" }))).rejects.toThrow('renderer must be "auto"');
  });
});

import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { instantEmulator } from "../../../../test/support/instant-emulator.ts";
import { sandboxedFrame } from "../support/frame.ts";

describe.skipIf(!chromium)("using a view under a strict CSP", () => {
  let browser;
  let server;
  let context;
  let page;

  beforeAll(async () => {
    browser = await launchBrowser();
    context = await browser.newContext();
    page = await context.newPage();
    server = await serveFiles({ ...(await sandboxedFrame("page.ts")), "/linked": { body: "linked" } });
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

  test.each([
    ["Linux x86_64", "Control+Shift+V"],
    ["Linux x86_64", "Shift+Insert"],
    ["Win32", "Control+v"],
    ["Win32", "Control+Shift+V"],
  ])("on %s, %s pastes in a frame that takes such keys, which hears no other shortcut", async (platform, paste) => {
    const opened = await open({ platform });
    const { run, print, keys, input } = opened;
    const word = crypto.randomUUID();
    await print(`${word} rest`);
    // A webview of desktop VS Code cancels the clipboard's keys, and hands every key to the editor's own bindings.
    await run(() => {
      window.heard = [];
      addEventListener("keydown", (event) => {
        if (/^(Control|Shift|Alt)$/.test(event.key)) return;
        heard.push(event.key);
        if (event.ctrlKey ? /^[cvx]$/i.test(event.key) : event.shiftKey && event.key === "Insert")
          event.preventDefault();
      });
    });
    await run((length) => view.xterm.select(0, 0, length), word.length);
    const others = [
      "Control+x",
      "Shift+PageUp",
      "Control+Shift+F",
      "Escape",
      "Alt+Shift+ArrowUp",
      "Enter",
      "Control+c",
    ];
    for (const key of ["Control+Shift+C", paste, ...others]) await keys.press(key);
    await input().toBe(`${word}\x18\x03`);
    expect(await run(() => heard)).toEqual([]);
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
    const count = () => expect.poll(() => frame.getByRole("search").locator("span").textContent());
    await row().toBe(52);
    await count().toBe("3 of 3");
    await expect.poll(() => frame.locator(".xterm-find-result-decoration").count()).toBeGreaterThanOrEqual(2);
    await keys.press("Enter");
    await row().toBe(51);
    await frame.getByRole("button", { name: "Previous match" }).click();
    await row().toBe(0);
    await count().toBe("1 of 3");
    await poll(() => view.xterm.buffer.active.viewportY).toBe(0);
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

  test("after a find and Escape, Ctrl-C interrupts", async () => {
    const { frame, print, keys, input } = await open();
    await print("a word");
    await keys.press("Control+Shift+F");
    await keys.type("word");
    await frame.getByText("1 of 1").waitFor();
    await keys.press("Escape");
    await keys.press("Control+c");
    await input().toBe("\x03");
  });

  test("a double click selects a link, and does not open it", async () => {
    const { run, poll, print, clickAt } = await open();
    await run(() => view.update({ onLink: (url) => (window.links = [...(window.links ?? []), url]) }));
    await print("https://example.invalid/first\r\nhttps://example.invalid/second");
    await run(() => {
      // The browser's own two clicks could be far apart on a loaded machine.
      const screen = box.querySelector(".xterm-screen");
      const { x, y } = screen.getBoundingClientRect();
      const at = { clientX: x + 40, clientY: y + 6, bubbles: true };
      screen.dispatchEvent(new MouseEvent("mousemove", at));
      for (const detail of [1, 2]) {
        for (const type of ["mousedown", "mouseup"]) screen.dispatchEvent(new MouseEvent(type, { ...at, detail }));
      }
    });
    expect(await run(() => view.xterm.getSelection())).toBe("https://example.invalid/first");
    await clickAt(12, 1);
    await poll(() => window.links).toEqual(["https://example.invalid/second"]);
  });

  test.for([
    ["error in src/a.ts:12", { path: "src/a.ts", line: 12 }],
    ["日本語 at (./lib/b.js:3:14)", { path: "./lib/b.js", line: 3, column: 14 }],
    ["report: src/view.tsx(7,2): error", { path: "src/view.tsx", line: 7, column: 2 }],
    ['  File "/srv/app/main.py", line 9, in run', { path: "/srv/app/main.py", line: 9 }],
    ["see also ~/notes/today.", { path: "~/notes/today" }],
  ])("the path in %j reaches onFileLink", async ([line, link]) => {
    const { run, poll, print, clickAt } = await open();
    await run(() => view.update({ onFileLink: (link) => (window.links = [...(window.links ?? []), link]) }));
    await print(`version is 1.2.3:45 and/or more\r\n${line}`);
    for (const [column, row] of [
      [13, 0],
      [22, 0],
      [13, 1],
    ])
      await clickAt(column, row);
    await poll(() => window.links).toEqual([link]);
  });

  test("with confirmPaste, several lines are asked about unless the program brackets them", async () => {
    const { frame, run, print, keys, input } = await open({ confirmPaste: true });
    const paste = (text) =>
      run((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        view.xterm.textarea.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, text);
    await paste("<b>no</b>\nnever");
    expect(await frame.getByRole("alertdialog").textContent()).toMatch(/Paste 2 lines\?.*<b>no<\/b>/);
    await paste("a\x1b[201~\u202e\r\n\r\n\r\nb");
    await expect.poll(() => frame.locator("[role=alertdialog] pre").textContent()).toBe("a‹ESC›[201~‹U+202E›↵↵↵\nb");
    await keys.press("Enter");
    await paste("one\n");
    await paste("a\nb");
    await frame.getByRole("button", { name: "Paste" }).click();
    await print("\x1b[?2004h");
    await paste("c\nd");
    await input().toBe("one\ra\rb\x1b[200~c\rd\x1b[201~");
  });

  test("Alt+Shift+Up leaves the terminal, Tab then passes it either way, and Enter goes back in", async () => {
    const { run, keys, input } = await open();
    await run(() => {
      box.before(Object.assign(document.createElement("input"), { id: "before" }));
      box.after(Object.assign(document.createElement("input"), { id: "after" }));
    });
    for (const [key, id, back] of [
      ["Tab", "after", "Shift+Tab"],
      ["Shift+Tab", "before", "Tab"],
    ]) {
      await keys.press("Alt+Shift+ArrowUp");
      await keys.press(key);
      expect(await run(() => document.activeElement.id)).toBe(id);
      await keys.press(back);
    }
    for (const key of ["Alt+Shift+ArrowUp", "Enter", "x"]) await keys.press(key);
    await input().toBe("x");
  });

  test.for(["light", "dark"])(
    "in the %s theme, vim's error line and a world-writable folder can be read",
    async (theme) => {
      const { frame, print } = await open({ theme });
      await print("\x1b[97;41mE492\x1b[0m \x1b[34;42mshared\x1b[0m \x1b[30;42msticky\x1b[0m ");
      for (const text of ["E492", "shared", "sticky"]) {
        const ratio = await frame.getByText(text).evaluate((span) => {
          const linear = (part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4);
          const { color, backgroundColor } = getComputedStyle(span);
          const [one, other] = [color, backgroundColor].map((colour) => {
            const [red, green, blue] = colour.match(/\d+/g).map(linear);
            return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
          });
          return Math.max(one / other, other / one);
        });
        expect(ratio, text).toBeGreaterThanOrEqual(4.5);
      }
    },
  );

  test("takes options for the scrollback, the cursor, the line height and the bell", async () => {
    const { frame, run, poll, print } = await open({ scrollback: 5, cursorStyle: "bar", bell: "flash" });
    const rows = await run(() => view.xterm.rows);
    await run(() => {
      view.update({
        lineHeight: 2,
        onBell: () => queueMicrotask(() => (window.flashes = document.getAnimations().length)),
      });
    });
    await poll(() => view.xterm.rows).toBe(Math.floor(rows / 2));
    await print(`${"line\r\n".repeat(50)}\x07`);
    expect(await run(() => [view.xterm.buffer.active.baseY, flashes > 0])).toEqual([5, true]);
    await frame.locator(".xterm-cursor-bar").waitFor();
  });

  test("on a touch screen a swipe scrolls, and a row gives the missing keys", async () => {
    const phone = await browser.newPage({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } });
    onTestFinished(() => phone.close());
    await phone.goto(`${server.origin}/frame`);
    await phone.evaluate(() => void Object.assign(window, show("height: 500px")));
    await phone.locator("[data-status=open]").waitFor();
    await phone.evaluate(() => mock.channels[0].emit("line\r\n".repeat(200)));
    const hidden = () => phone.evaluate(() => view.xterm.buffer.active.baseY - view.xterm.buffer.active.viewportY);
    await expect.poll(() => phone.evaluate(() => view.xterm.buffer.active.length)).toBe(201);
    const devtools = await phone.context().newCDPSession(phone);
    for (const [type, y] of [["touchStart", 30], ["touchMove", 80], ["touchMove", 150], ["touchEnd"]]) {
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: 100, y }] : [] });
    }
    await expect.poll(hidden).toBeGreaterThan(3);

    for (const name of ["Esc", "Tab", "Arrow up", "Ctrl"]) await phone.getByRole("button", { name }).tap();
    await phone.keyboard.type("cc");
    await expect.poll(() => phone.evaluate(() => mock.channels[0].input)).toBe("\x1b\t\x1b[A\x03c");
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
    const { reply } = instantEmulator(...(await run(() => [view.xterm.cols, view.xterm.rows]))).write(
      Buffer.from(text),
    );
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

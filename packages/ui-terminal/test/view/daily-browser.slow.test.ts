import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { sandboxedFrame } from "../support/frame.ts";

const copyOf = (text, targets = "c") => `\x1b]52;${targets};${Buffer.from(text).toString("base64")}\x07`;

describe.skipIf(!chromium)("copies, notifications and controls under a strict CSP", () => {
  let browser;
  let server;
  beforeAll(async () => {
    browser = await launchBrowser();
    server = await serveFiles(await sandboxedFrame("page.ts"));
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  /** One view in a sandboxed frame, unless `path` is the frame's own. The clipboard starts out as "before". */
  async function open({ path = "/", device, ...options } = {}) {
    const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...device });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(server.origin + path);
    const frame = page.frames().at(-1);
    const run = (script, value) => frame.evaluate(script, value);
    const poll = (script) => expect.poll(() => run(script));
    onTestFinished(async () => {
      errors.push(...(await run(() => violations)));
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.evaluate(() => navigator.clipboard.writeText("before"));
    await run((options) => {
      window.heard = [];
      const hear = (event) => heard.push(event);
      Object.assign(
        window,
        show("max-width: 600px; height: 300px", { onNotify: hear, onSessionExit: hear, ...options }),
      );
    }, options);
    await frame.locator("[data-status=open]").waitFor();
    const print = (text) =>
      run(async (text) => {
        const title = crypto.randomUUID();
        const parsed = new Promise((resolve) => view.xterm.onTitleChange((now) => now === title && resolve()));
        mock.channels.at(-1).emit(`${text}\x1b]2;${title}\x07`);
        await parsed.then(twoFrames);
      }, text);
    const clipboard = () => expect.poll(() => page.evaluate(() => navigator.clipboard.readText()));
    const input = () => poll(() => mock.channels.at(-1).input);
    const button = (name) => frame.getByRole("button", { name, exact: true });
    const offered = () => expect.poll(() => frame.locator(".pstdio-terminal-offer pre").allTextContents());
    return { page, frame, run, poll, print, clipboard, input, button, offered, keys: page.keyboard };
  }

  test("by default a copy is shown whole, holds still under the pointer, and waits for a click", async () => {
    const { page, frame, print, clipboard, input, button, offered, keys } = await open();
    const text = `é <b>\x1b[0m\u202e\u200b${" ".repeat(500)}x\n\n\n\nrm\n`;
    const shown = "é <b>‹ESC›[0m‹U+202E›‹U+200B›‹500 spaces›x↵↵↵↵\nrm↵";
    await print(`${copyOf("older")}${copyOf(text, "")}\x1b]52;c;?\x07\x1b]52;;?\x1b\\\x1b]52;c;\x07\x1b]52;c;!\x07`);
    await offered().toEqual([shown]);
    await keys.press("Enter");
    await input().toBe("\r");
    await clipboard().toBe("before");

    await button("Copy").hover();
    await expect.poll(() => button("Copy").isEnabled()).toBe(true);
    await print(copyOf("swapped"));
    await offered().toEqual([shown]);
    await button("Copy").click();
    await clipboard().toBe(text);
    await offered().toEqual(["swapped"]);
    await button("Dismiss").click();
    await offered().toEqual([]);
    await clipboard().toBe(text);
    await page.mouse.move(0, 0);

    await print(copyOf("x".repeat(300_001)) + copyOf("y".repeat(2_000_000)));
    await frame.getByText("Nothing was copied: the limit is 300 kB.").waitFor();
    await offered().toEqual([]);
    await print(copyOf("x".repeat(300_000)));
    await frame.getByText("A program wants to copy 300,000 characters.").waitFor();
    await print(copyOf("line\n".repeat(40)));
    await frame.getByText("A program wants to copy 200 characters in 40 lines.").waitFor();
    await frame.getByText("Scroll to see it all.").waitFor();
  });

  test("a click that lands on a notice as it appears copies nothing", async () => {
    const { run, print, clipboard } = await open();
    await run(() => {
      new MutationObserver(() => box.querySelector(".pstdio-terminal-offer button")?.click()).observe(box.firstChild, {
        childList: true,
      });
    });
    await print(copyOf("sudden"));
    await clipboard().toBe("before");
  });

  test.each(["/", "/frame"])("at %s, allow copies only with the focus, and deny never", async (path) => {
    const { frame, run, print, clipboard, input, offered, keys } = await open({ path, clipboard: "allow" });
    await keys.press("y");
    await print(`${copyOf("yanked")}\x1b]52;c;?\x07`);
    await clipboard().toBe("yanked");
    await frame.getByText("Copied 6 characters.").waitFor();
    await run(() => view.update({ clipboard: "deny" }));
    await print(copyOf("denied"));
    await offered().toEqual([]);
    await run(() => {
      view.update({ clipboard: "allow" });
      view.xterm.blur();
    });
    await print(copyOf("unfocused"));
    await offered().toEqual(["unfocused"]);
    await clipboard().toBe("yanked");
    await input().toBe("y");
    await expect(run(() => view.update({ clipboard: true }))).rejects.toThrow('"ask", "allow" or "deny", got true');
  });

  test("notifications are bounded text, and ConEmu's commands are none", async () => {
    const { run, print } = await open();
    const sequences = ["9;4;1;50", "9;4;0", "9;9;/tmp", "9;", "777;preexec", "9;4 tests <i>failed\u202e"];
    sequences.push("777;notify;Build;done; 0 errors", `777;notify;${"t".repeat(999)};${"b".repeat(9999)}`);
    await print([...sequences, ...Array(50).fill("9;again")].map((each) => `\x1b]${each}\x07`).join(""));
    expect(await run(() => heard)).toEqual([
      { body: "4 tests <i>failed" },
      { title: "Build", body: "done; 0 errors" },
      { title: "t".repeat(500), body: "b".repeat(500) },
      { body: "again" },
      { body: "again" },
    ]);
  });

  test("code writes, pastes cleanly, reads the selection, restarts and kills", async () => {
    const { run, poll, print, input, keys } = await open({ killOnUnmount: false });
    await print("one two\x1b[?2004h");
    await run(() => {
      view.write("ls\r");
      view.xterm.paste("a\x1b[201~b\n");
      view.xterm.select(4, 0, 3);
    });
    await input().toBe("ls\r\x1b[200~a␛[201~b\r\x1b[201~");
    expect(await run(() => view.getSelection())).toBe("two");

    await run(() => Promise.all([view.restart(), view.restart()]));
    await poll(() => [mock.channels.length, mock.activity().length, screenText(view.xterm)]).toEqual([2, 1, ""]);
    await keys.press("x");
    await input().toBe("x");
    expect(await run(() => heard)).toEqual([]);
    await run(() => view.restart().then(view.kill));
    await poll(() => [mock.channels.length, heard.length, box.firstChild.dataset.status]).toEqual([3, 1, "exited"]);
  });

  test("several lines are asked about by default, and the find bar keeps its paste keys from the page", async () => {
    const { page, frame, run, input, button, keys } = await open();
    await page.evaluate(() => navigator.clipboard.writeText("a\nb"));
    await run(() => addEventListener("keydown", (event) => /^(v|Insert)$/i.test(event.key) && event.preventDefault()));
    await keys.press("Control+Shift+V");
    await button("Cancel").click();
    await keys.press("Control+Shift+F");
    for (const paste of ["Control+v", "Control+Shift+V", "Shift+Insert"]) await keys.press(paste);
    expect(await frame.getByRole("textbox", { name: "Find" }).inputValue()).toBe("a ba ba b");
    await input().toBe("");
  });

  test("auto follows the user's and the page's scheme, and reverse video swaps the colours in both", async () => {
    const { page, run, poll, print } = await open({ path: "/frame", theme: "auto" });
    await print("\x1b[7mnano\x1b[0m\r\n");
    const reversed = () =>
      poll(() => {
        const { color, backgroundColor } = getComputedStyle(box.querySelector(".xterm-rows span"));
        return [color, backgroundColor];
      });
    const light = ["rgb(252, 252, 253)", "rgb(34, 39, 47)"];
    await reversed().toEqual(light);
    await page.emulateMedia({ colorScheme: "dark" });
    await reversed().toEqual(["rgb(20, 23, 28)", "rgb(220, 225, 232)"]);
    await run(() => {
      document.body.style.colorScheme = "light";
    });
    await reversed().toEqual(light);
  });

  test("text after the line of a box gets the same contrast as other text", async () => {
    const { frame, print } = await open({ theme: "light" });
    await print("\x1b[30;47m│ boxed\r\nplain\r\n█\x1b[0m\r\n");
    const colourOf = (text) =>
      frame
        .locator(".xterm-rows")
        .getByText(text)
        .evaluate((span) => getComputedStyle(span).color);
    expect(await colourOf("boxed")).toBe(await colourOf("plain"));
    expect(await colourOf("█")).not.toBe(await colourOf("plain"));
  });

  test.each([1, 1.25])("the last column is whole at a pixel ratio of %d", async (deviceScaleFactor) => {
    const { run, print } = await open({ path: "/frame", device: { deviceScaleFactor } });
    for (const [width, fontSize] of [
      [390, 13],
      [1000, 13],
      [1263, 13],
      [1263, 14],
      [1111, 15],
    ]) {
      const cols = await run(
        async ([width, fontSize]) => {
          box.style.cssText = `width: ${width}px; height: 200px`;
          view.update({ fontSize });
          await twoFrames();
          return view.xterm.cols;
        },
        [width, fontSize],
      );
      const rows = [
        "M".repeat(cols),
        "\x1b[31mM\x1b[1;32mM\x1b[0m".repeat(cols >> 1) + "M".repeat(cols % 2),
        "─".repeat(cols),
      ];
      await print(`\x1bc${rows.join("\r\n")}\r\n`);
      const overhangs = await run(() =>
        [...box.querySelectorAll(".xterm-rows > div")]
          .slice(0, 3)
          .map((row) => row.lastChild.getBoundingClientRect().right - row.getBoundingClientRect().right),
      );
      expect(Math.max(...overhangs), `${width} px, font ${fontSize}: ${overhangs}`).toBeLessThanOrEqual(0);
    }
  });

  test("an input method's overlapping keys each arrive once, and so does a composition", async () => {
    const { page, print, input } = await open({ path: "/frame" });
    await print("$ ");
    const devtools = await page.context().newCDPSession(page);
    const key = (type) => devtools.send("Input.dispatchKeyEvent", { type, windowsVirtualKeyCode: 229, key: "Process" });
    const insert = (text) => devtools.send("Input.insertText", { text });
    // Some input methods insert the text before its key goes down, and others well after.
    for (const text of "abc") await insert(text).then(() => key("rawKeyDown"));
    await key("keyUp");
    await Promise.all([key("rawKeyDown"), key("rawKeyDown"), insert("d"), insert("d"), key("keyUp")]);
    await input().toBe("abcdd");
    await key("rawKeyDown");
    await devtools.send("Input.imeSetComposition", { text: "ni", selectionStart: 2, selectionEnd: 2 });
    await insert("你");
    await input().toBe("abcdd你");
    await page.keyboard.type("Zz");
    await input().toBe("abcdd你Zz");
  });

  test.each(["/", "/frame"])("at %s, a finger selects, copies and pastes", async (path) => {
    const device = { hasTouch: true, isMobile: true, viewport: { width: 390, height: 700 } };
    const { page, frame, run, poll, print, clipboard, input, button, keys } = await open({ path, device });
    await print("one two three four");
    const { x, y, width } = await frame.locator(".xterm-screen").boundingBox();
    const cell = width / (await run(() => view.xterm.cols));
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, column) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: column ? [{ x: x + column * cell, y: y + 7 }] : [],
      });
    await touch("touchStart", 5.5);
    await poll(() => view.getSelection()).toBe("two");
    await touch("touchMove", 12.5);
    await touch("touchEnd");
    await poll(() => view.getSelection()).toBe("two three");
    await button("Copy").tap();
    await clipboard().toBe("two three");
    await button("Paste").tap();
    if (path === "/") {
      await frame.getByPlaceholder("Press and hold here to paste").waitFor();
      await keys.press("Control+v");
    }
    await input().toBe("two three");
  });
});

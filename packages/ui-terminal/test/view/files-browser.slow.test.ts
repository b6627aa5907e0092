import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { sandboxedFrame } from "../support/frame.ts";

describe.skipIf(!chromium)("dropping and pasting files", () => {
  let browser;
  let server;

  beforeAll(async () => {
    browser = await launchBrowser();
    server = await serveFiles(await sandboxedFrame("files-page.ts"));
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  /** Opens the sandboxed frame, or at `/frame` its content as a page. */
  async function open(path = "/") {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.origin + path);
    const frame = page.frames().at(-1);
    const run = (script, value) => frame.evaluate(script, value);
    async function showing(script, value) {
      await run(() => window.box?.remove());
      await run(script, value);
      await frame.locator('[data-status="open"]').waitFor();
    }
    const typed = () => run(() => mock.channels.at(-1).input.replace(/\/tmp\/pstdio-\w+\/\w+/g, "…"));
    return { page, frame, run, showing, typed };
  }

  const showBridge = () => void Object.assign(window, show("height: 300px"));

  test("in a sandboxed frame, real drops paste their paths with no Enter, and a folder is refused", async () => {
    const { page, frame, run, showing, typed } = await open();
    await showing(showBridge);
    const folder = mkdtempSync(join(tmpdir(), "pstdio-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const paths = ["one; two.txt", "-b.png"].map((name) => join(folder, name));
    for (const [at, path] of paths.entries()) writeFileSync(path, `file ${at}`);
    const devTools = await page.context().newCDPSession(page);
    async function drop(files) {
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await devTools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
    await run(() => twoFrames());
    await drop(paths);
    await expect.poll(typed).toBe("…/one_two.txt …/b.png ");
    const stored = () => [...mock.files.values()].map((bytes) => new TextDecoder().decode(bytes));
    expect(await run(stored)).toEqual(["file 0", "file 1"]);
    await drop([folder]);
    await expect.poll(() => frame.getByRole("alert").textContent()).toContain("A folder cannot be sent");
    // This frame may not read the clipboard, where Chromium leaves the picture of a paste as plain text.
    await run(() => send("paste", []));
    await expect.poll(() => frame.getByRole("alert").textContent()).toContain("press Shift+Insert");
    expect(await run(() => violations)).toEqual([]);
    await run(() => view.dispose());
    await expect.poll(() => run(stored)).toEqual([]);
  });

  test("progress shows, keys pass, Cancel works, and a view without the right says why", async () => {
    const { page, frame, run, showing, typed } = await open();
    const showShared = ([capabilities, options]) =>
      window.showShared(capabilities, options).then((shown) => void Object.assign(window, shown));
    await showing(showShared, [["terminal", "terminal.session"]]);
    await run(() => send("drop", [slowFile("<b>big.bin"), new File(["x"], "next.txt")]));
    const bar = frame.getByRole("progressbar", { name: "<b>big.bin" });
    await expect.poll(() => bar.getAttribute("value")).toBe("65536");
    expect(await frame.locator(".pstdio-terminal-uploads").evaluate((list) => getComputedStyle(list).position)).toBe(
      "absolute",
    );
    await page.keyboard.type("ls");
    await expect.poll(typed).toBe("ls");
    await frame.getByRole("button", { name: "Cancel" }).first().click();
    await expect.poll(typed).toBe("ls…/next.txt ");
    await run(() => proceed());
    await page.keyboard.type("!");
    await run(() => send("paste", [new File(["x"], "image.png")], "cells"));
    await expect.poll(typed).toBe("ls…/next.txt !cells");
    expect([await frame.getByRole("progressbar").count(), await run(() => mock.files.size)]).toEqual([0, 1]);

    for (const [setUp, said] of [
      [[["terminal"]], "a.txt was not sent. The app needs the capability terminal.session or operator"],
      [[["terminal.watch"]], "read-only"],
      [[["operator"], { readOnly: true }], "read-only"],
    ]) {
      await showing(showShared, setUp);
      await run(() => send("drop", [new File(["x"], "a.txt")]));
      await expect.poll(() => frame.getByRole("alert").textContent()).toContain(said);
      expect([await typed(), await run(() => mock.files.size)]).toEqual(["", 1]);
    }
  });

  test("a screenshot on the real clipboard is pasted by both shortcuts, as a bracketed paste", async () => {
    const { page, run, showing, typed } = await open("/frame");
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await showing(showBridge);
    await run(async () => {
      await mock.channels[0].emit("\x1b[?2004h");
      const canvas = new OffscreenCanvas(8, 8);
      canvas.getContext("2d");
      await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
    });
    await expect.poll(() => run(() => view.xterm.modes.bracketedPasteMode)).toBe(true);
    const pasted = "\x1b[200~…/image.png \x1b[201~";
    await page.keyboard.press("Shift+Insert");
    await expect.poll(typed).toBe(pasted);
    await page.keyboard.press("Control+Shift+V");
    await expect.poll(typed).toBe(pasted + pasted);
    const kinds = await run(() => [...mock.files.values()].map((bytes) => String.fromCharCode(...bytes.slice(1, 4))));
    expect(kinds).toEqual(["PNG", "PNG"]);
  });
});

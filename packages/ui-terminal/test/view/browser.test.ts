import { MAX_COLS, MAX_ROWS, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { sandboxedFrame } from "../support/frame.ts";

describe.skipIf(!chromium)("in a sandboxed frame with a strict CSP", () => {
  let browser;
  let server;

  beforeAll(async () => {
    browser = await launchBrowser();
    server = await serveFiles(await sandboxedFrame("page.ts"));
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  /** Loads the frame, runs `setUp` in it and waits for the first session. */
  async function open(setUp, argument) {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.origin);
    const frame = page.frames()[1];
    const run = (script, value) => frame.evaluate(script, value);
    const poll = (script) => expect.poll(() => run(script));
    await run(setUp, argument);
    await poll(() => mock.channels.length).toBeGreaterThan(0);
    return { page, frame, run, poll };
  }

  const showBox = (css = "width: 600px; height: 300px") => void Object.assign(window, show(css));

  test.each(["the page", "a shadow root", "a box that is attached later"])(
    "draws true colours in %s",
    async (where) => {
      const { frame, run } = await open((where) => {
        const parent = document.createElement("div");
        const root = where === "the page" ? parent : parent.attachShadow({ mode: "open" });
        if (!where.includes("later")) document.body.append(parent);
        show("width: 600px; height: 300px", { theme: { red: "#ff0000", background: "#010203" } }, (box) =>
          root.append(box),
        );
        if (where.includes("later")) document.body.append(parent);
      }, where);
      await run(() =>
        mock.channels[0].emit("\x1b[31mred\x1b[0m \x1b[38;2;1;200;3;48;2;9;8;7mtrue\x1b[0m \x1b[4;9mlined\x1b[0m"),
      );
      const style = (selector, property) =>
        expect.poll(() => frame.locator(selector).evaluate((node, name) => getComputedStyle(node)[name], property));
      await style("span:text-is('red')", "color").toBe("rgb(255, 0, 0)");
      await style("span:text-is('true')", "color").toBe("rgb(1, 200, 3)");
      await style("span:text-is('true')", "backgroundColor").toBe("rgb(9, 8, 7)");
      await style("span:text-is('lined')", "textDecorationLine").toBe("underline line-through");
      await style("[data-status]", "backgroundColor").toBe("rgb(1, 2, 3)");
      await style("textarea", "opacity").toBe("0");
      expect(await run(() => violations)).toEqual([]);

      // The page's own elements are still held to the policy.
      await run(() => document.createElement("span").setAttribute("style", "color: red"));
      await expect.poll(() => run(() => violations)).toEqual(["style-src-attr"]);
    },
  );

  test("opens at the measured size, and follows the container and the font", async () => {
    const { run, poll } = await open(showBox);
    const { cols, rows } = await run(() => mock.channels[0].request);
    const drawn = await run(() =>
      twoFrames().then(() => box.querySelector(".xterm-screen").getBoundingClientRect().toJSON()),
    );
    expect([Math.ceil(drawn.width / 50), Math.ceil(drawn.height / 50)]).toEqual([600 / 50, 300 / 50]);
    expect(await run(() => [view.xterm.cols, view.xterm.rows])).toEqual([cols, rows]);
    await run(() => box.style.setProperty("width", "1100px"));
    await poll(() => mock.channels[0].sizes.at(-1)?.cols).toBeGreaterThan(cols * 1.5);
    await run(() => view.update({ fontSize: 30 }));
    await poll(() => mock.channels[0].sizes.at(-1).rows).toBeLessThan(rows / 1.5);
  });

  test.each(["display: none", "height: 0"])("does not resize under %s, and fits again when shown", async (hidden) => {
    const { run, poll } = await open(showBox);
    const { cols, rows } = await run(() => mock.channels[0].request);
    await run(async (css) => {
      box.style.cssText = `width: 300px; ${css}`;
      await twoFrames();
      box.style.cssText = "width: 300px; height: 300px";
    }, hidden);
    await poll(() => mock.channels[0].sizes).toEqual([{ cols: expect.toSatisfy((now) => now < cols), rows }]);
  });

  test("opens at 80 × 24 while hidden, and draws its text in the right cells when shown", async () => {
    const { run, poll } = await open(showBox, "display: none");
    expect(await run(() => mock.channels[0].request)).toMatchObject({ cols: 80, rows: 24 });
    await run(() => mock.channels[0].emit("0123456789"));
    await poll(() => screenText(view.xterm)).toBe("0123456789");
    await run(() => void Object.assign(box.style, { display: "", width: "400px" }));
    await poll(() => mock.channels[0].sizes.length).toBe(1);
    await poll(() => {
      const cell = box.querySelector(".xterm-screen").offsetWidth / view.xterm.cols;
      return Math.round(box.querySelector(".xterm-rows span")?.offsetWidth / cell);
    }).toBe(10);
  });

  test("keeps a huge container within the limits", async () => {
    const { run } = await open(showBox, "width: 20000px; height: 20000px");
    expect(await run(() => mock.channels[0].request)).toMatchObject({ cols: MAX_COLS, rows: MAX_ROWS });
  });

  test("holds a flood back, and Ctrl-C gets through it", async () => {
    const { page, run, poll } = await open(showBox);
    await run(() => {
      const [channel] = mock.channels;
      const line = `${"y".repeat(14)}\r\n`;
      window.flood = { sent: 0, parsed: 0, lead: 0 };
      view.xterm.onLineFeed(() => {
        flood.parsed += line.length;
      });
      (async () => {
        while (!channel.input.includes("\x03")) {
          await channel.emit(line.repeat(1024));
          flood.sent += line.length * 1024;
          flood.lead = Math.max(flood.lead, flood.sent - flood.parsed);
        }
        await channel.emit("stopped");
      })();
    });
    await poll(() => flood.parsed).toBeGreaterThan(8 * OUTPUT_WINDOW_BYTES);
    await page.keyboard.press("Control+c");
    await poll(() => box.querySelector(".xterm-rows").textContent).toContain("stopped");
    expect(await run(() => flood.lead)).toBeLessThan(2 * OUTPUT_WINDOW_BYTES);
  });

  test("sends an old-style mouse report as bytes", async () => {
    const { frame, run, poll } = await open(() => {
      window.written = [];
      const openSession = async (request) => ({
        ...(await bridge.openSession(request)),
        write: (data) => written.push([...data]),
      });
      Object.assign(window, show("width: 1100px; height: 300px", { bridge: { openSession } }));
    });
    await run(() => mock.channels[0].emit("\x1b[?9h"));
    await poll(() => view.xterm.modes.mouseTrackingMode).toBe("x10");
    await frame.locator(".xterm-screen").click({ position: { x: 1000, y: 2 } });
    await poll(() => written).toEqual([[0x1b, 0x5b, 0x4d, 32, expect.toSatisfy((column) => column > 127), 33]]);
  });

  test("keeps thirty views readable", async () => {
    const { run, poll } = await open(() => {
      for (let count = 0; count < 30; count++) show("float: left; width: 190px; height: 100px");
    });
    await poll(() => mock.channels.length).toBe(30);
    await run(() => Promise.all(mock.channels.map((channel) => channel.emit("hello"))));
    await poll(() => [...document.querySelectorAll(".xterm-rows")].map((rows) => rows.textContent.trim())).toEqual(
      Array(30).fill("hello"),
    );
  });
});

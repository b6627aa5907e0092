import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser, serveFiles } from "../../../../test/support/browser.ts";
import { sandboxedFrame } from "../support/frame.ts";

describe.skipIf(!chromium)("the panel and the dialog, in StrictMode in a sandboxed frame with a strict CSP", () => {
  let browser;
  let context;
  let server;

  beforeAll(async () => {
    browser = await launchBrowser();
    context = await browser.newContext();
    server = await serveFiles(await sandboxedFrame("panel-page.ts", { width: 900, height: 600, body: "<input>" }));
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  async function open() {
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && !/404/.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(server.origin);
    const frame = page.frames()[1];
    await frame.locator("input").click();
    const run = (script) => frame.evaluate(script);
    const button = (name) => frame.getByRole("button", { name });
    return { keyboard: page.keyboard, frame, run, button, poll: (script) => expect.poll(() => run(script)) };
  }

  test("a tab has one session, which outlasts hiding and new props and ends with the panel", async () => {
    const { keyboard, frame, run, button, poll } = await open();
    await run(() => render());
    await poll(() => mock.channels.length).toBe(1);
    await keyboard.type("a");
    await run(() => render({ theme: "light", request: { command: ["other"] } }));
    await button("New terminal").click();
    await keyboard.type("b");
    await poll(() => mock.channels.map(({ input }) => input)).toEqual(["a", "b"]);

    await run(() => mock.channels[0].emit("\x1b]0;<b>hidden</b>\x07"));
    await frame.getByRole("tab", { name: "<b>hidden</b>" }).click();
    await keyboard.type("c");
    await keyboard.press("Alt+Shift+ArrowRight");
    await keyboard.type("d");
    for (const key of ["Alt+Shift+ArrowUp", "Home", "Enter", "e"]) await keyboard.press(key);
    await poll(() => mock.channels.map(({ input }) => input)).toEqual(["ace", "bd"]);
    expect(await run(() => mock.stillOpen().length)).toBe(2);
    await run(() => root.unmount());
    await poll(() => [mock.stillOpen().length, document.adoptedStyleSheets.length]).toEqual([0, 0]);
  });

  test("Terminal's ref writes, reads a selection, restarts and kills", async () => {
    const { keyboard, frame, run, poll } = await open();
    await run(() => renderTerminal());
    await poll(() => mock.channels.length).toBe(1);
    await run(() => mock.channels[0].emit("word"));
    await frame.getByText("word").waitFor();
    await frame.locator(".xterm-screen").dblclick({ position: { x: 10, y: 6 } });
    expect(await run(() => ref.current.getSelection())).toBe("word");
    await run(() => ref.current.write("ls\r"));
    await poll(() => mock.channels[0].input).toBe("ls\r");
    await run(() => ref.current.restart());
    await keyboard.type("x");
    await poll(() => mock.channels.map(({ input, closed }) => [input, closed])).toEqual([
      ["ls\r", true],
      ["x", false],
    ]);
    await run(() => ref.current.kill());
    await frame.locator("[data-status=exited]").waitFor();
  });

  test("a tab asks before it closes on a device that cannot see jobs, and not once it knows of none", async () => {
    const { keyboard, frame, run, button } = await open();
    await run(() => render({ peer: shellPeer }));
    const question = frame.getByRole("alertdialog");
    await frame.getByRole("tab", { name: "shell", exact: true }).waitFor();
    await keyboard.press("Alt+Shift+W");
    await question.getByText("may have a program that is suspended").waitFor();
    await button("Keep open").click();

    await run(() => withShell.channels[0].setBackgroundJob("vim"));
    await keyboard.type("true\n");
    await keyboard.press("Alt+Shift+W");
    await question.getByText("vim is suspended").waitFor();
    await button("Keep open").click();

    await run(() => withShell.channels[0].setBackgroundJob(null));
    await keyboard.type("true\n");
    await expect.poll(() => keyboard.press("Alt+Shift+W").then(() => frame.getByRole("tab").count())).toBe(0);
  });

  test("a temporary shell's tab asks too, on a device that cannot see jobs", async () => {
    const { keyboard, frame, run } = await open();
    await run(() => render({ peer: undefined, terminal }));
    await frame.locator("[data-status=open]").waitFor();
    await run(async () => {
      const shell = await terminal.reattachSession((await terminal.listSessions())[0].id);
      await shell.run("true");
      await new Promise((resolve) => shell.onStateChange(({ waiting }) => waiting && resolve()));
    });
    await keyboard.press("Alt+Shift+W");
    await frame.getByText("may have a program that is suspended").waitFor();
  });

  test("a prompt shows markup as text, and names what cannot be seen", async () => {
    const { frame, run, button } = await open();
    await run(() =>
      ask("<b>é日</b> \u202e\x1b\r\n\u200b\xa0\u3164\u{e0041}", { appName: "N\u2066", cwd: "/a\0", word: null }),
    );
    const marks = ["U+2066", "U+0000", "U+202E", "\\e", "\\r", "\\n", "U+200B", "U+00A0", "U+3164", "U+E0041"];
    expect(await frame.locator("mark").allTextContents()).toEqual(marks);
    expect(await frame.locator("pre").textContent()).toMatch(/^<b>é日<\/b> [!-~\n]+$/);
    expect(await button("Always").count()).toBe(0);
    await expect(run(() => approvalDialog({ what: "ls" }))).rejects.toThrow("request.appId must be a string");
  });

  test("prompts queue, a signal takes one down, Escape denies, and the focus goes back", async () => {
    const { keyboard, frame, run, button, poll } = await open();
    await run(() => {
      for (const command of "abcde") ask(command);
      prompts.b.abort();
    });
    expect(await frame.locator("pre").allTextContents()).toEqual(["a"]);
    await run(() => prompts.a.abort());
    await button("Always allow git").click();
    await button("Allow once").click();
    await keyboard.press("Escape");
    await poll(() => answers.map((each) => each.join(" "))).toEqual([
      "b deny",
      "a deny",
      "c always",
      "d once",
      "e deny",
    ]);
    expect(await run(() => [document.activeElement.tagName, document.querySelector("dialog")])).toEqual([
      "INPUT",
      null,
    ]);
  });

  test("typing meant for a terminal answers nothing, and a deliberate choice by keyboard does", async () => {
    const { keyboard, run, poll } = await open();
    await run(() => {
      // Time passes only when the test says so.
      const timers = new Map();
      let count = 0;
      window.setTimeout = (callback, _ms, ...args) => timers.set(++count, () => callback(...args)) && count;
      window.clearTimeout = (id) => timers.delete(id);
      window.pause = () => [...timers.values()].map((fire) => fire());
      ask("a");
    });
    const press = async (...keys) => {
      for (const key of keys) await keyboard.press(key);
    };
    await press("Enter", "Tab", "Tab", "Enter", "Space");
    await run(() => pause());
    await press("Enter", "y", "Enter");
    await run(() => pause());
    await press("l", "Tab", "Tab", "Enter");
    await run(() => pause());
    await press("Tab", "Tab", "s", "Space", "Enter");
    expect(await run(() => answers)).toEqual([]);
    await run(() => pause());
    await press("Tab", "Tab", "Tab", "Enter");
    await poll(() => answers).toEqual([["a", "once"]]);
  });
});

// node-pty's own code for Windows runs here, worker and all. Only its native module is a stand-in, with a Unix socket
// and a FIFO for the console's pipes.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { conptyInternals } from "../../src/platform/node-pty.ts";
import { windowsPlatform } from "../../src/platform/windows.ts";
import { size, tempFolder } from "../support/local-sessions.ts";

const load = createRequire(import.meta.url);
/** node-pty keeps the first module that it loads, so every test fills in this one. */
const native = {};

async function start({ hasBundled = true, connect = () => ({ pid: 42 }) } = {}) {
  const folder = tempFolder();
  const [conin, conout] = [join(folder, "in"), join(folder, "out")];
  execFileSync("mkfifo", [conin]);
  let input = openSync(conin, constants.O_RDONLY | constants.O_NONBLOCK);
  function closeInput() {
    if (input !== undefined) closeSync(input);
    input = undefined;
  }
  const server = createServer().listen(conout);
  native.startProcess = (...args) => {
    if (args.at(-1) && !hasBundled) throw new Error("Cannot launch conpty");
    return { pty: 1, fd: -1, conin, conout };
  };
  native.connect = vi.fn(connect);
  const loader = vi.spyOn(load("node-pty/lib/utils.js"), "loadNativeModule").mockReturnValue({ module: native });
  const { WindowsTerminal } = load("node-pty/lib/windowsTerminal.js");
  const spawn = vi.fn((...args) => new WindowsTerminal(...args));
  const platform = windowsPlatform({ spawn, internals: conptyInternals });
  const pty = platform.start({ ...size, word: "tool", file: "C:\\tool.exe", args: [], cwd: folder, env: {} });
  loader.mockRestore();
  const closed = new Promise((resolve) => spawn.mock.results.at(-1).value.onExit(resolve));

  const [screen] = await once(server, "connection");
  screen.on("error", () => {});
  onTestFinished(() => {
    screen.destroy();
    server.close();
    closeInput();
  });
  await expect.poll(() => native.connect).toHaveBeenCalled();
  const [isBundled, exit] = native.connect.mock.calls[0].slice(-2);
  function typed() {
    const bytes = Buffer.alloc(100);
    return bytes.toString("utf8", 0, readSync(input, bytes));
  }
  return { pty, screen, isBundled, exit, closed, typed, closeInput };
}

test.for([true, false])(
  "every byte reaches a reader that stays paused past the exit, when the bundled ConPTY is %s",
  async (hasBundled) => {
    const { pty, screen, isBundled, exit } = await start({ hasBundled });
    expect(isBundled).toBe(hasBundled);
    const printed = "—".repeat(100_000);
    screen.write(printed);
    await once(pty.output, "readable");
    exit(3);
    // Windows' own console stays open after the exit.
    if (isBundled) screen.end();
    expect(await pty.exit).toEqual({ code: 3, signal: null });
    expect((await text(pty.output)).length).toBe(printed.length);
  },
);

test("the console's opening query is answered and hidden, and a program's is passed on", async () => {
  const { pty, screen, exit, typed } = await start();
  const shown = text(pty.output);
  screen.write("\x1b[1t\x1b[c\x1b[?1004h");
  await expect.poll(typed).toBe("\x1b[?61c");
  screen.end("\x1b[c");
  exit(0);
  expect(await shown).toBe("\x1b[1t\x1b[?1004h\x1b[c");
});

test("a console that closes before the exit loses no exit code, and a write to it does no harm", async () => {
  const { pty, screen, exit, closed, closeInput } = await start();
  closeInput();
  screen.end("bye");
  await pty.write(Buffer.from("late"));
  const shown = text(pty.output);
  await closed;
  expect(pty.isAlive()).toBe(true);
  exit(7);
  expect([await pty.exit, await shown]).toEqual([{ code: 7, signal: null }, "bye"]);
});

test("a silent background child does not hold the session open, and loses its console", async () => {
  const { pty, screen, exit } = await start();
  screen.resume().write("done");
  exit(0);
  expect(await text(pty.output)).toBe("done");
  await once(screen, "close");
});

test("a background child's flood is not kept without bound for a paused reader", async () => {
  const { pty, screen, exit } = await start();
  exit(0);
  screen.write(Buffer.alloc(16 * 1024 * 1024, "x"));
  await pty.exit;
  expect((await buffer(pty.output)).length).toBeLessThan(5 * 1024 * 1024);
});

test("a program that cannot be started ends with Windows' error code", async () => {
  const { pty } = await start({
    connect() {
      throw new Error("Cannot create process, error code: 193");
    },
  });
  expect(await pty.exit).toEqual({ code: 193, signal: null });
});

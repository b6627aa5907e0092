import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { describe, expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import {
  bash,
  isRunning,
  killAfterTest,
  localHost,
  localTerminal,
  sh,
  size,
  tempFolder,
} from "../support/local-sessions.ts";

const dash = systemProgram("dash");

describe("output", () => {
  test("reports the exit code once, after the output", async () => {
    const { open } = await localTerminal();
    const session = open(sh("printf hello; exit 7"));
    expect(await session.exit).toEqual({ code: 7, signal: null });
    expect(session.text()).toBe("hello");
    expect(session.kinds.indexOf("exit")).toBe(session.kinds.length - 1);
  });

  test("names the signal that ended a program", async () => {
    const { run } = await localTerminal();
    expect((await run(sh("kill -TERM $$"))).exit).toEqual({ code: null, signal: "SIGTERM" });
  });

  test("a child that keeps the terminal open does not delay the exit", async () => {
    const { open } = await localTerminal();
    const session = open(sh("trap '' HUP; sleep 100 & echo child=$!"));
    const child = await session.number("child");
    killAfterTest(child);
    expect(await session.exit).toEqual({ code: 0, signal: null });
    expect(isRunning(child)).toBe(true);
  });

  test("a child that keeps writing does not delay the exit", async () => {
    const { open } = await localTerminal();
    const session = open(sh("trap '' HUP; yes & read line"));
    await session.shows(/y\r\ny/);
    session.handle.write("\n");
    expect(await session.exit).toEqual({ code: 0, signal: null });
  });

  test("Ctrl-C during yes brings the prompt back to a slow reader", async () => {
    const guest = localHost().connect({ appId: "view", capabilities: ["terminal.session"] });
    const bridge = createTerminalSessionBridge(createGuestHost(guest.peer));
    const session = await bridge.openSession({ ...size, command: bash, env: { PS1: "ready>" } });
    let total = 0;
    let tail = "";
    session.onData(async (chunk) => {
      total += chunk.length;
      tail = (tail + Buffer.from(chunk)).slice(-100);
      await new Promise((resolve) => setTimeout(resolve, chunk.length / 5000));
    });
    session.write("yes\n");
    await expect.poll(() => total).toBeGreaterThan(1024 * 1024);
    const atInterrupt = total;
    session.write("\x03");
    await expect.poll(() => tail).toContain("ready>");
    expect(total - atInterrupt).toBeLessThan(1024 * 1024);
  });
});

describe("input", () => {
  test("carries megabytes of every byte value both ways unchanged", async () => {
    const { open } = await localTerminal();
    const bytes = Buffer.alloc(2 * 1024 * 1024, Buffer.from(Array.from({ length: 257 }, (_, index) => index)));
    const session = open(sh(`stty raw -echo; printf ready; head -c ${bytes.length}`));
    await session.shows("ready");
    session.handle.write(bytes);
    await session.exit;
    expect(session.bytes().subarray("ready".length).equals(bytes)).toBe(true);
  });

  test("erases a whole UTF-8 character", async () => {
    const { open } = await localTerminal();
    const session = open(sh('read line; echo "[$line]"'));
    session.handle.write("a—\x7fb\n");
    await session.exit;
    expect(session.text()).toContain("[ab]");
  });

  test.for([
    ["bash", bash],
    ["dash", dash && [dash]],
  ])("a long here-document reaches %s whole", async ([, shell], { skip }) => {
    skip(!shell);
    const { open } = await localTerminal();
    const cwd = tempFolder();
    const lines = Array.from({ length: 60 }, (_, index) => `${index} ${"x".repeat(84)}\n`).join("");
    const session = open(shell, { cwd });
    session.handle.write(`cat > file <<'END'\n${lines}END\nexit\n`);
    await session.exit;
    expect(readFileSync(join(cwd, "file"), "utf8")).toBe(lines);
  });

  test("input waits for a program that is not reading, while other sessions run", async () => {
    const { open, run } = await localTerminal();
    const cwd = tempFolder();
    const script = "stty raw -echo; echo ready; until [ -e go ]; do sleep 0.02; done; head -c 3000000 | wc -c";
    const session = open(sh(script), { cwd });
    await session.shows("ready");
    session.handle.write("x".repeat(3_000_000));
    expect((await run(["echo", "other"])).text).toBe("other\r\n");
    writeFileSync(join(cwd, "go"), "");
    await session.shows("3000000");
  });

  test("a resize takes effect before the write that follows it", async () => {
    const { open } = await localTerminal();
    const session = open(["sh"]);
    session.handle.resize(100, 30);
    session.handle.write("stty size\n");
    await session.shows("30 100");
  });

  test("starts at the size that was asked for", async () => {
    const { run } = await localTerminal();
    expect((await run(["stty", "size"], { cols: 123, rows: 45 })).text).toBe("45 123\r\n");
  });
});

describe("descriptors", () => {
  const listing = ["ls", "-l", "/proc/self/fd"];
  const terminalsIn = (text) => text.match(/\/dev\/(pts\/\w+|ptmx)/g) ?? [];

  test("another session gets none of the first's", async () => {
    const { open, run } = await localTerminal();
    const first = open(sh("tty; cat"));
    await first.shows(/pts\/\d+\r/);
    const terminals = terminalsIn((await run(listing)).text);
    expect(terminals).toHaveLength(3);
    expect(terminals).not.toContain(first.text().trim());
  });

  test("the app's own child processes get none", async () => {
    const { open } = await localTerminal();
    await open(sh("echo ready; cat")).shows("ready");
    const text = execFileSync(listing[0], listing.slice(1), { encoding: "utf8", stdio: "pipe" });
    expect(text).toContain("0 ->");
    expect(terminalsIn(text)).toEqual([]);
  });
});

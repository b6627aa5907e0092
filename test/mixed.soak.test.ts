import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getHeapCodeStatistics } from "node:v8";
import { createConsoleClient } from "@pstdio/console-client";
import { createNodeHost } from "@pstdio/host-node";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { retainedBytes } from "./support/memory.ts";
import { scale } from "./support/system.ts";

const SESSIONS = scale(20, 200);
const MINUTES = scale(0, 10);
const BEGIN = "\x01";

const plan = fc.record({
  api: fc.constantFrom("console", "bridge", "spawn", "background"),
  fault: fc.constantFrom("none", "none", "stall", "kill", "disconnect"),
  lines: fc.integer({ min: 1, max: 60_000 }),
  faultAt: fc.integer({ min: 0, max: 100_000 }),
});
const numbers = Array.from({ length: 60_000 }, (_, n) => `${n + 1}\r\n`).join("");

/** Each starts `line` in a shell, feeds its output to `take`, and resolves at its end, however that comes. */
const apis = {
  async console({ connect, line, take, controls }) {
    const client = createConsoleClient(connect());
    await using opened = await client.console.open(await client.environment.get());
    controls.kill = opened.close;
    await opened.write(`${line}\n`);
    await opened.pipeTo((chunk) => take(Buffer.from(chunk).toString()));
  },
  async bridge({ connect, line, take, controls }) {
    const request = { command: ["sh", "-c", line], cols: 80, rows: 24 };
    const session = await createTerminalSessionBridge(createGuestHost(connect())).openSession(request);
    controls.kill = session.kill;
    session.onData((chunk) => take(Buffer.from(chunk).toString()));
    await new Promise(session.onExit);
  },
  async spawn({ connect, line, take, controls }) {
    using client = createTerminalClient(connect);
    const handle = await client.terminal.spawn("sh", { args: ["-c", line] });
    controls.kill = handle.kill;
    controls.hasStarted = true;
    handle.onData(take);
    handle.onError(({ message }) => (controls.error = message));
    await new Promise(handle.onExit);
  },
};

const descriptors = () => readdirSync("/proc/self/fd").length;
/** Compiled code is on the heap too, and grows for as long as the engine finds more to optimise. */
const codeBytes = () => {
  const { code_and_metadata_size, bytecode_and_metadata_size } = getHeapCodeStatistics();
  return code_and_metadata_size + bytecode_and_metadata_size;
};
const memory = () => ({ retained: retainedBytes(), code: codeBytes(), rss: process.memoryUsage.rss() });
const children = () =>
  readdirSync("/proc/self/task").flatMap((thread) =>
    readFileSync(`/proc/self/task/${thread}/children`, "utf8").split(" ").filter(Boolean),
  );

test.skipIf(process.platform !== "linux")(
  "mixed sessions under kills, disconnects, stalls and restarts lose no byte and leave nothing",
  async () => {
    const stateDir = mkdtempSync(join(tmpdir(), "mixed-"));
    vi.stubEnv("SHELL", "/bin/sh");
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(stateDir, { recursive: true });
    });
    const totals = { sessions: 0, exact: 0, restarts: 0 };

    async function round(seed) {
      let host = createNodeHost({ stateDir });
      let [restarted, ended] = [undefined, 0];
      const restart = async () => {
        const old = host;
        host = createNodeHost({ stateDir });
        totals.restarts++;
        await old.dispose();
      };

      async function play({ api, fault, lines, faultAt }) {
        const capabilities = ["system.console", "terminal.session", "terminal", ...(api === "background" ? [api] : [])];
        const controls = {};
        let [peer, text, hasStruck] = [undefined, "", false];
        const connect = () => (peer = host.connect({ appId: "a", capabilities, terminalCommandPrefixes: ["sh"] }).peer);
        async function take(chunk) {
          text += chunk;
          if (hasStruck || text.length < faultAt) return;
          hasStruck = true;
          if (fault === "disconnect") peer.close();
          else if (fault === "kill") controls.kill().catch(() => {});
          else if (fault === "stall") for (let turn = 0; turn < 50; turn++) await new Promise(setImmediate);
        }
        const line = `printf '\\1'; exec seq ${lines}`;
        await (apis[api] ?? apis.spawn)({ connect, line, take, controls }).catch((error) =>
          expect(error.code, error.message).toBe("closed"),
        );
        peer.close();

        const got = text.includes(BEGIN) ? text.slice(text.indexOf(BEGIN) + 1) : "";
        const expected = numbers.slice(0, numbers.indexOf(`${lines}\r\n`) + `${lines}\r\n`.length);
        const survivesCut = fault !== "disconnect" || controls.hasStarted;
        const survivesRestart = !restarted || (api === "background" && controls.hasStarted);
        const mustBeWhole = fault !== "kill" && survivesCut && survivesRestart;
        const story = `${api} with ${fault} gave ${got.length} of ${expected.length} bytes, and the error ${controls.error}`;
        expect(mustBeWhole ? got === expected : expected.startsWith(got), story).toBe(true);
        totals.sessions++;
        if (mustBeWhole) totals.exact++;
        if (++ended === SESSIONS / 2 && seed % 2 === 1) restarted = restart();
      }

      // A call that hangs fails the test here, by its timeout.
      await Promise.all(fc.sample(plan, { seed, numRuns: SESSIONS }).map(play));
      await restarted;
      const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
      for (const { id } of await terminal.listSessions()) await terminal.killSession(id);
      await host.dispose();
    }
    /** The keeper is this process's child, and leaves by itself. */
    const settled = () => expect.poll(children).toEqual([]);

    const began = Date.now();
    let seed = 0;
    do await round(seed++);
    while (Date.now() - began < Math.min(MINUTES, 1) * 60_000);
    await settled();
    const early = { descriptors: descriptors(), memory: memory() };
    do await round(seed++);
    while (Date.now() - began < MINUTES * 60_000);
    await settled();

    await expect.poll(descriptors).toBeLessThanOrEqual(early.descriptors);
    expect(totals.exact).toBeGreaterThan(totals.sessions / 4);
    if (!process.env.SOAK) return;
    const late = memory();
    console.info({ ...totals, early: early.memory, late });
    expect(late.retained / early.memory.retained).toBeLessThan(1.1);
  },
);

import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createConsoleClient } from "@pstdio/console-client";
import { createNodeHost } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { addressIn } from "../packages/host-node/test/support/background.ts";
import { isRunning } from "../packages/host-node/test/support/local-sessions.ts";
import { retainedBytes } from "./support/memory.ts";
import { scale } from "./support/system.ts";

const SESSIONS = scale(20, 200);
const MINUTES = scale(0, 30);
const BEGIN = "\x01";

const plan = fc.record({
  api: fc.constantFrom("console", "bridge", "spawn", "background"),
  fault: fc.constantFrom("none", "none", "stall", "kill", "disconnect", ...scale([], ["silence"])),
  lines: fc.integer({ min: 1, max: 60_000 }),
  faultAt: fc.integer({ min: 0, max: 100_000 }),
});
/** Far more than a round takes with every wait in it run out. */
const ROUND_TIMEOUT_MS = 180_000;

/** What strikes the whole host, half way through a round. The last two take their full time only in the soak. */
const hostFaults = {
  none() {},
  restart: ({ restart }) => restart(),
  "crashed worker": ({ screenFaults }) => screenFaults.postMessage("crash"),
  "deleted address": ({ stateDir }) => rmSync(join(stateDir, "keeper", "address.json"), { force: true }),
  "hung worker": ({ screenFaults }) => screenFaults.postMessage(scale("crash", "hang")),
  async "stopped keeper"({ keeperPid }) {
    process.kill(keeperPid, "SIGSTOP");
    await new Promise((resolve) => setTimeout(resolve, scale(100, 15_000)));
    process.kill(keeperPid, "SIGCONT");
  },
};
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
    controls.id = handle.id;
    handle.onData(take);
    handle.onError(({ message }) => (controls.error = message));
    await new Promise(handle.onExit);
  },
};

const descriptors = () => readdirSync("/proc/self/fd").length;
const children = () =>
  readdirSync("/proc/self/task").flatMap((thread) =>
    readFileSync(`/proc/self/task/${thread}/children`, "utf8").split(" ").filter(Boolean),
  );

test.skipIf(process.platform !== "linux")(
  "mixed sessions under faults of every kind lose no byte and leave nothing",
  async () => {
    const stateDir = mkdtempSync(join(tmpdir(), "mixed-"));
    vi.stubEnv("SHELL", "/bin/sh");
    onTestFinished(() => {
      vi.unstubAllEnvs();
      rmSync(stateDir, { recursive: true });
    });
    const totals = { sessions: 0, exact: 0 };
    const screenFaults = new BroadcastChannel("screen faults");
    onTestFinished(() => screenFaults.close());
    const fail = () => JSON.parse("{");
    const screenWorker = new URL("programs/faulty-screen-worker.mjs", import.meta.url);
    const newHost = () => createNodeHost({ stateDir, screenWorker, logger: { info: fail, warn: fail, error: fail } });
    const terminalOf = (host, ...more) =>
      createTerminalClient(
        host.connect({ appId: "a", capabilities: ["terminal", ...more], terminalCommandPrefixes: ["sh"] }).peer,
      ).terminal;

    async function round(seed) {
      let host = newHost();
      const [hostFault] = fc.sample(fc.constantFrom(...Object.keys(hostFaults)), { seed, numRuns: 1, unbiased: true });
      totals[hostFault] = (totals[hostFault] ?? 0) + 1;
      const sleeper = await terminalOf(host, "background").spawn("sh", { args: ["-c", "echo $$; exec sleep 600"] });
      const sleeperPid = Number((await sleeper.waitFor({ text: /^\d+/ })).lines[0]);
      const keeperPid = addressIn(stateDir).pid;
      const whole = new Map();
      let [striking, restarted, ended] = [undefined, false, 0];
      const restart = async () => {
        const old = host;
        [host, restarted] = [newHost(), true];
        await old.dispose();
      };

      async function play({ api, fault, lines, faultAt }) {
        const capabilities = ["system.console", "terminal.session", "terminal", ...(api === "background" ? [api] : [])];
        const controls = {};
        let [peer, text, hasStruck] = [undefined, "", false];
        let link;
        function connect() {
          const own = { isSilent: false, ends: memoryPair() };
          const [near, far] = own.ends.map((end) => ({ ...end, send: (message) => own.isSilent || end.send(message) }));
          host.accept(far, { appId: "a", capabilities, terminalCommandPrefixes: ["sh"] });
          [link, peer] = [own, createPeer(near)];
          return peer;
        }
        async function take(chunk) {
          text += chunk;
          if (hasStruck || text.length < faultAt) return;
          hasStruck = true;
          if (fault === "disconnect") peer.close();
          // Only a reconnecting client watches its link.
          else if (fault === "silence") link.isSilent = controls.hasStarted === true;
          else if (fault === "kill") controls.kill().catch(() => {});
          else if (fault === "stall") for (let turn = 0; turn < 50; turn++) await new Promise(setImmediate);
        }
        const line = `printf '\\1'; exec seq ${lines}`;
        await (apis[api] ?? apis.spawn)({ connect, line, take, controls }).catch((error) =>
          expect(error.reason === "silent" ? "closed" : error.code, error.message).toBe("closed"),
        );
        peer.close();

        const got = text.includes(BEGIN) ? text.slice(text.indexOf(BEGIN) + 1) : "";
        const expected = numbers.slice(0, numbers.indexOf(`${lines}\r\n`) + `${lines}\r\n`.length);
        const survivesCut = fault !== "disconnect" || controls.hasStarted;
        const survivesRestart = !restarted || (api === "background" && controls.hasStarted);
        const wasRefused = hostFault === "stopped keeper" && api === "background" && !controls.hasStarted;
        const mustBeWhole = fault !== "kill" && survivesCut && survivesRestart && !wasRefused;
        const story = `${api} with ${fault} and ${hostFault} gave ${got.length} of ${expected.length} bytes, and the error ${controls.error}`;
        expect(mustBeWhole ? got === expected : expected.startsWith(got), story).toBe(true);
        totals.sessions++;
        if (mustBeWhole) totals.exact++;
        if (mustBeWhole && controls.id) whole.set(controls.id, BEGIN + expected);
        if (++ended === SESSIONS / 2) striking = hostFaults[hostFault]({ restart, screenFaults, stateDir, keeperPid });
      }

      await Promise.all(fc.sample(plan, { seed, numRuns: SESSIONS }).map(play));
      await striking;
      const terminal = terminalOf(host);
      for (const [id, text] of whole) expect(atob((await terminal.attachSession(id)).output) === text).toBe(true);
      const listed = await terminal.listSessions();
      expect(listed.find(({ id }) => id === sleeper.id).live).toBe(true);
      for (const { id } of listed) await terminal.killSession(id);
      expect(isRunning(sleeperPid)).toBe(false);
      await host.dispose();
    }
    /** The keeper is this process's child, and leaves by itself. */
    const settled = () => expect.poll(children).toEqual([]);

    const began = performance.now();
    let seed = 0;
    /** Plays rounds until that share of the time is over, and gives the median of the resident memory between them. */
    async function playUntil(share) {
      const resident = [];
      do {
        const late = once(AbortSignal.timeout(ROUND_TIMEOUT_MS), "abort").then(() => "a call that never ended");
        expect(await Promise.race([round(seed++), late])).toBeUndefined();
        resident.push(process.memoryUsage.rss());
      } while (performance.now() - began < share * MINUTES * 60_000);
      await settled();
      const [rss, retained] = [resident.sort((a, b) => a - b)[resident.length >> 1], retainedBytes()];
      if (process.env.SOAK) console.info({ share, rssMiB: rss >> 20, retainedMiB: retained >> 20, ...totals });
      return { rss, retained, descriptors: descriptors() };
    }
    const [, middle, last] = [await playUntil(1 / 3), await playUntil(2 / 3), await playUntil(1)];

    await expect.poll(descriptors).toBeLessThanOrEqual(middle.descriptors);
    expect(totals.exact).toBeGreaterThan(totals.sessions / 4);
    if (!process.env.SOAK) return;
    expect(last.retained / middle.retained).toBeLessThan(1.1);
    expect(last.rss / middle.rss).toBeLessThan(1.1);
  },
  (MINUTES + 5) * 60_000,
);

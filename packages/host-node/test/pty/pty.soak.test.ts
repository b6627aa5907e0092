import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { scale } from "../../../../test/support/system.ts";
import { startBuiltHost } from "../support/built-host.ts";
import { gate, isRunning, localTerminal, pidIn, sh, tempFolder } from "../support/local-sessions.ts";

const MIB = 1024 * 1024;
const text = Array.from({ length: 4096 }, (_, index) => `${index}`.padStart(5, ".")).join("");

async function inBatches(runs, width, run) {
  for (let done = 0; done < runs; done += width) {
    await Promise.all(Array.from({ length: width }, (_, index) => run(done + index)));
  }
}

async function measure(body) {
  const { code, stdout } = await startBuiltHost(`
    const { readdirSync, readFileSync } = await import("node:fs");
    const { setTimeout } = await import("node:timers/promises");
    const { api, dispose } = createTerminalSupervisor();
    const open = (...command) => api.openSession({ command, cols: 80, rows: 24 });
    const finish = async (handle) => { for await (const _ of handle.events()); };
    const memory = async () => { gc(); await setTimeout(50); gc(); return process.memoryUsage(); };
    console.log(JSON.stringify(await (async () => { ${body} })()));
    await dispose();`).done;
  expect(code).toBe(0);
  if (process.env.SOAK) process.stderr.write(`${expect.getState().currentTestName}: ${stdout}`);
  return JSON.parse(stdout);
}

test("a program that prints 20 KB and exits loses no byte", async () => {
  const { run } = await localTerminal();
  const cwd = tempFolder();
  writeFileSync(join(cwd, "text"), text);
  await inBatches(scale(40, 200), 2, async () => {
    expect(await run(["cat", "text"], { cwd })).toEqual({ text, exit: { code: 0, signal: null }, errors: [] });
  });
});

// The larger sizes fill the host's window, so that at some of them the last bytes are still in the kernel at the exit.
test.each([
  ["20 KB", () => text.length],
  ["more than the host holds", (index) => 256 * 1024 + index * scale(16_384, 1640)],
])("a reader that is paused across the exit loses no byte of %s", async (_name, lengthOf) => {
  const { open } = await localTerminal();
  const cwd = tempFolder();
  const all = text.repeat(40);
  writeFileSync(join(cwd, "text"), all);
  await inBatches(scale(20, 200), 20, async (index) => {
    const reader = gate();
    const length = lengthOf(index);
    const session = open(sh(`echo $$ > ${index}; exec head -c ${length} text`), { cwd }, reader.opened);
    const pid = await pidIn(join(cwd, `${index}`));
    if (length === text.length) await expect.poll(() => isRunning(pid)).toBe(false);
    // The pause is the input here: it outlasts the 200 ms after which node-pty would drop the rest.
    await setTimeout(500);
    reader.open();
    expect(await session.exit).toEqual({ code: 0, signal: null });
    expect(session.bytes().length).toBe(length);
    expect(session.text() === all.slice(0, length)).toBe(true);
  });
});

test("writes and resizes that race the exit raise nothing", async () => {
  const { open } = await localTerminal();
  await inBatches(scale(40, 200), 2, async () => {
    const session = open(["true"]);
    for (let turn = 0; !session.kinds.includes("exit"); turn++) {
      session.handle.resize(80 + (turn % 2), 24);
      session.handle.write("x");
      await (turn < 1000 ? setImmediate() : setTimeout(5));
    }
    session.handle.write("x");
    session.handle.resize(10, 10);
    expect(await session.exit).toEqual({ code: 0, signal: null });
    expect(session.errors).toEqual([]);
  });
});

test("a stalled reader under yes grows the host by less than 8 MiB", async () => {
  const { growth } = await measure(`
    await finish(open("true"));
    const before = await memory();
    const events = open("yes").events()[Symbol.asyncIterator]();
    while ((await events.next()).value.kind !== "data");
    const growth = [];
    for (const ms of ${JSON.stringify(scale([700], [3000, 27_000]))}) {
      await setTimeout(ms);
      growth.push(process.memoryUsage.rss() - before.rss);
    }
    return { growth };`);
  expect(Math.max(...growth)).toBeLessThan(8 * MIB);
});

test("input that a program does not read keeps the host nearly idle", async () => {
  const { share } = await measure(`
    const handle = open("sh", "-c", "stty raw -echo; echo ready; exec sleep 1000");
    const events = handle.events()[Symbol.asyncIterator]();
    while ((await events.next()).value.kind !== "data");
    handle.write(new Uint8Array(4e6));
    await setTimeout(100);
    const ms = ${scale(500, 5000)};
    const before = process.cpuUsage();
    await setTimeout(ms);
    const { user, system } = process.cpuUsage(before);
    return { share: (user + system) / 1000 / ms };`);
  expect(share).toBeLessThan(0.15);
});

test("sessions that are opened and closed leave no descriptor, process or memory behind", async () => {
  const { before, after } = await measure(`
    const cycle = async (count) => {
      for (let index = 0; index < count; index++) {
        const handle = index % 2 ? open("echo", "hi") : open("sh", "-c", "echo hi; exec cat");
        for await (const event of handle.events()) if (event.kind === "data" && index % 2 === 0) await handle.kill();
      }
      const { heapUsed, arrayBuffers, rss } = await memory();
      return {
        descriptors: readdirSync("/proc/self/fd").length,
        threads: readdirSync("/proc/self/task").length,
        children: readdirSync("/proc").filter((pid) => {
          try { return readFileSync("/proc/" + pid + "/status", "utf8").includes("PPid:\\t" + process.pid + "\\n"); }
          catch { return false; }
        }).length,
        held: heapUsed + arrayBuffers,
        rss,
      };
    };
    return { before: await cycle(${scale(20, 200)}), after: await cycle(${scale(60, 1000)}) };`);
  expect(after).toMatchObject({ descriptors: before.descriptors, threads: before.threads, children: 0 });
  expect(after.held - before.held).toBeLessThan(MIB);
});

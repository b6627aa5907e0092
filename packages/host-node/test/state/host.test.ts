import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { startBuiltHost } from "../support/built-host.ts";
import { isRunning, killAfterTest, pidIn, tempFolder } from "../support/local-sessions.ts";
import { appOn, builtAppOn, idOf, segmentFiles, storeOn } from "../support/stores.ts";

const prlimit = systemProgram("prlimit");
const counted = (to) => Array.from({ length: to }, (_, index) => `${index + 1}\r\n`).join("");
const nextLine = async (child) => JSON.parse((await once(child.stdout, "data"))[0]);

test("a killed host leaves its output, and its lock goes although its program lives on", async () => {
  const stateDir = tempFolder();
  const pidFile = join(stateDir, "pid");
  const { child, done } = startBuiltHost(`${builtAppOn(stateDir)}
    const script = "trap '' HUP; echo $$ > ${pidFile}; seq 5000; exec sleep 600";
    const session = await terminal.spawn("sh", { args: ["-c", script] });
    console.log(JSON.stringify(session.id));
    process.stdin.resume();`);
  const id = await nextLine(child);
  const pid = await pidIn(pidFile);
  killAfterTest(pid);
  const { terminal, output, lines } = appOn(stateDir);
  await expect.poll(() => output(id)).toBe(counted(5000));
  await expect(terminal.killSession(id)).rejects.toMatchObject({ code: "busy" });

  child.kill("SIGKILL");
  await done;
  expect(isRunning(pid)).toBe(true);
  expect(await terminal.listSessions()).toMatchObject([{ id, live: false }]);
  expect(await output(id)).toBe(counted(5000));
  expect(await terminal.reattachSession(id)).toBeNull();
  await terminal.killSession(id);
  expect(await terminal.listSessions()).toEqual([]);
  expect(lines.filter((line) => !line.startsWith("info"))).toEqual([]);
});

test("a torn file and a damaged session are reported, and the rest attaches and exports", async () => {
  const stateDir = tempFolder();
  for (const number of [1, 2, 3]) await storeOn(stateDir).record(number, ["one ", "two"]);
  const [torn] = segmentFiles(stateDir, idOf(1));
  truncateSync(torn, statSync(torn).size - 1);
  writeFileSync(join(stateDir, "sessions", idOf(2), "session.json"), "{");
  const { terminal, output, lines } = appOn(stateDir);
  expect((await terminal.listSessions()).map(({ id }) => id)).toEqual([idOf(3), idOf(1)]);
  expect([await output(idOf(1)), await output(idOf(3))]).toEqual(["one ", "one two"]);
  expect(await terminal.exportSession(idOf(1))).toContain('"one "');
  expect(await terminal.attachSession(idOf(2))).toBeNull();
  expect(lines).toEqual([expect.stringContaining("not JSON"), expect.stringContaining("torn record")]);
});

test.skipIf(!prlimit)("a session runs on while nothing can be written, and is recorded again after", async () => {
  const stateDir = tempFolder();
  const { child, done } = startBuiltHost(`${builtAppOn(stateDir)}
    const session = await terminal.spawn("sh", { args: ["-c", "stty -echo -icanon; printf ready; exec cat"] });
    const shown = async (word) => {
      await session.waitFor({ text: word });
      await terminal.attachSession(session.id);
      console.log(JSON.stringify(session.id));
    };
    await shown("ready");
    for await (const word of process.stdin) {
      await session.write(String(word));
      await shown(String(word));
    }
    await host.dispose();
    console.log(JSON.stringify(lines));`);
  const id = await nextLine(child);
  for (const [limit, word] of Object.entries({ "0:": "lost", "1:": "gone", "unlimited:": "kept" })) {
    execFileSync(prlimit, [`--pid=${child.pid}`, `--fsize=${limit}`]);
    child.stdin.write(word);
    await nextLine(child);
  }
  child.stdin.end();
  const { stdout } = await done;
  expect(JSON.parse(stdout.trim().split("\n").at(-1))).toEqual([
    expect.stringContaining("EFBIG"),
    expect.stringContaining("torn record"),
  ]);
  expect(await appOn(stateDir).output(id)).toBe("readykept");
});

test("a history over its cap attaches as its end, and says that it is truncated", async () => {
  const stateDir = tempFolder();
  const { terminal, output } = appOn(stateDir, { limits: { historyBytes: 4096 } });
  const { id } = await terminal.spawn("seq", { args: ["5000"] });
  await expect.poll(() => output(id)).toMatch(/5000\r\n$/);
  const kept = await output(id);
  expect(kept).toBe(counted(5000).slice(-kept.length));
  expect(kept.length).toBeLessThanOrEqual(4096);
  expect(await terminal.attachSession(id)).toMatchObject({ truncated: true });
});

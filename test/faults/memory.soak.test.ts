import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { grant, hostOn, stateFolder } from "../../packages/host-node/test/support/background.ts";
import { exitOf, mockTerminal } from "../support/driving.ts";
import { retainedBytes } from "../support/memory.ts";
import { scale } from "../support/system.ts";

const bin = fileURLToPath(new URL("../../packages/cli/dist/bin.js", import.meta.url));
const MiB = 2 ** 20;
const terminalOn = (stateDir) => hostOn(stateDir, {}, { ...grant, capabilities: ["terminal"] }).terminal;

test("the screens of ended sessions are bounded in bytes, and each can still be read", async () => {
  const { terminal, mock } = mockTerminal();
  mock.program("prog", (channel) =>
    channel.emit(`${"x\r\n".repeat(1100)}${channel.request.command[1]}`).then(() => channel.exit()),
  );
  const before = retainedBytes();
  const handles = [];
  for (let at = 0; at < scale(40, 100); at++) {
    handles.push(await terminal.spawn("prog", { args: [String(at)], cols: 200, rows: 50 }));
    await exitOf(handles[at]);
  }
  const growth = (retainedBytes() - before) / MiB;
  expect(growth).toBeLessThan(48);
  if (process.env.SOAK) console.info(`${handles.length} ended sessions of 200×50: ${growth.toFixed(0)} MiB`);
  expect((await handles[0].getScreen()).lines.at(-1)).toBe("0");
});

test.for([
  ["its stored screen", () => {}],
  ["its history alone, as an older release left it", (folder) => rmSync(join(folder, "screen.json"))],
])("an ended session's true last screen comes from %s", async ([, change]) => {
  const stateDir = stateFolder();
  const script = String.raw`echo header; yes | head -n 200000 | while read y; do printf '\rworking on it'; done; printf '\rdone\033[K'`;
  const handle = await terminalOn(stateDir).spawn("sh", { args: ["-c", script] });
  await handle.resize(70, 20);
  const screen = await handle.waitFor({ exit: true });
  await handle.kill();
  expect(screen.lines.slice(0, 2)).toEqual(["header", "done"]);
  change(join(stateDir, "sessions", readdirSync(join(stateDir, "sessions"))[0]));
  const restored = await terminalOn(stateDir).reattachSession(handle.id, { includeEnded: true });
  expect([await restored.getScreen(), await restored.getOutput()]).toEqual([screen, await handle.getOutput()]);
});

test.skipIf(process.platform !== "linux")("the command line streams an export", async () => {
  const stateDir = stateFolder();
  const size = scale(4, 250) * MiB;
  const handle = await terminalOn(stateDir).spawn("sh", { args: ["-c", `yes "$(printf %0999d 7)" | head -c ${size}`] });
  await exitOf(handle);
  await handle.kill();
  const report = `data:text/javascript,import { readFileSync } from "node:fs";
    process.on("exit", () => console.error(/VmHWM:.(.*)kB/.exec(readFileSync("/proc/self/status"))[1]))`;
  const child = spawn(process.execPath, ["--import", report, bin, "export", "--state-dir", stateDir, handle.id]);
  let bytes = 0;
  child.stdout.on("data", ({ length }) => (bytes += length));
  const [said] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
  const peak = Number(said.join("")) / 1024;
  if (process.env.SOAK) console.info(`Exporting ${size / MiB} MiB: ${peak.toFixed(0)} MiB resident at most`);
  expect([bytes > size, peak]).toEqual([true, expect.toSatisfy((value) => value < 100)]);
});

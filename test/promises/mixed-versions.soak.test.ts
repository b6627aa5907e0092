import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { addressIn, keepersOf, stateFolder } from "../../packages/host-node/test/support/background.ts";
import { pidIn, tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { exitOf } from "../support/driving.ts";
import { scale } from "../support/system.ts";
import { currentBuild, releasedBuild, startHost } from "./builds.ts";
import { appGrant, recordingViewer, spawnBash, useEveryMethod } from "./released-program.ts";

// The soak pairs the released build with the current one. `npm test` does not build the release, and runs the same
// program with the current build on both sides.
const older = scale("current", "released");
const builds = { current: currentBuild };
beforeAll(async () => {
  if (older === "released") builds.released = await releasedBuild();
}, 1_200_000);

const pairs = [
  { client: older, host: "current" },
  { client: "current", host: older },
].slice(0, scale(1, 2));

describe.each(pairs)("the $client client on the $host host", (pair) => {
  async function connected() {
    const host = await startHost(builds[pair.host], { stateDir: stateFolder() });
    const connect = (grant) => host.connect(builds[pair.client], grant);
    return { ...connect(appGrant), connect };
  }

  test("uses a console", async () => {
    const { environment, console: consoles } = await connected();
    const { binding, ...rest } = await environment.get();
    expect(rest).toMatchObject({ apiVersion: 1, connection: "local", visible: true });
    await expect(consoles.open({ binding: "stale" })).rejects.toMatchObject({ code: "closed" });

    const line = await consoles.open({ binding, cols: 100, rows: 30 });
    expect(line.resizable).toBe(true);
    await line.resize(90, 20);
    await line.write("stty size; exit\r");
    const chunks = [await line.read()];
    await line.pipeTo((chunk) => chunks.push(chunk));
    expect(Buffer.concat(chunks).toString()).toContain("20 90\r\n");
    expect(await line.read()).toBeNull();
    await line.close();
  });

  test("uses a bridge session", async () => {
    const { bridge } = await connected();
    const request = { command: ["bash", "--norc"], cwd: "/", env: { GREETING: "héllo" }, cols: 80, rows: 24 };
    const session = await bridge.openSession(request);
    const [chunks, titles, activity, errors] = [[], [], [], []];
    session.onData((chunk) => chunks.push(chunk));
    session.onTitle((title) => titles.push(title));
    session.onActivity((active) => activity.push(active));
    session.onError((error) => errors.push(error));
    const exit = exitOf(session);
    await expect.poll(() => activity.at(-1)).toBe(false);

    session.resize(90, 20);
    // More than one window of output, so that credit has to come back.
    session.write("seq 100000; echo $GREETING $PWD $(stty size); sleep 1000\r");
    await expect.poll(() => Buffer.concat(chunks).toString().slice(-200)).toContain("100000\r\nhéllo / 20 90\r\n");
    await expect.poll(() => [titles[0], titles.at(-1), activity.at(-1)]).toEqual(["bash", "sleep", true]);
    await session.kill("SIGKILL");
    expect([await exit, errors]).toMatchObject([{ code: null, signal: "SIGKILL" }, []]);
  });

  test("runs commands, with approvals", async () => {
    const { terminal, approvals, connect } = await connected();
    const finished = { timedOut: false, cancelled: false };
    expect(await terminal.exec("sh -c 'pwd; exit 3'", { cwd: "/" })).toMatchObject({
      ...{ output: "/\n", exitCode: 3 },
      ...finished,
    });
    expect(await terminal.exec("sleep 1000", { timeoutMs: 50 })).toMatchObject({ exitCode: null, timedOut: true });
    await expect(terminal.exec("uname")).rejects.toMatchObject({ code: "denied" });

    const operator = connect({ appId: "operator", capabilities: ["operator"] }).approvals;
    expect(await operator.pending()).toEqual([]);
    let pending = [];
    operator.onPending((listed) => (pending = listed));
    async function answered(command, answer, options) {
      const result = terminal.exec(command, options);
      await expect.poll(() => pending).toMatchObject([{ appId: "app", command }]);
      expect(await approvals.pending()).toMatchObject([{ id: pending[0].id, capability: "terminal" }]);
      expect(await operator.answer(pending[0].id, answer)).toBe(true);
      return result;
    }
    expect(await answered("printf no", "deny")).toBeNull();
    expect(await answered("printf yes", "always")).toMatchObject({ output: "yes", ...finished });
    expect(await terminal.exec("printf again")).toMatchObject({ output: "again" });
  });

  test("cancels a command", async () => {
    const { terminal } = await connected();
    const [cwd, abort] = [tempFolder(), new AbortController()];
    const result = terminal.exec("sh -c 'echo $$ > pid; exec sleep 1000'", { cwd, signal: abort.signal });
    await pidIn(join(cwd, "pid"));
    abort.abort();
    expect(await result).toMatchObject({ exitCode: null, cancelled: true });
  });

  test("drives a program with every method of its handle", async () => {
    const { terminal } = await connected();
    await useEveryMethod(await spawnBash(terminal));
  });

  test("writes more than fits in one message", async () => {
    const { terminal } = await connected();
    const counter = await terminal.spawn("sh", { args: ["-c", "stty raw -echo; echo up; head -c 5000000 | wc -c"] });
    await counter.waitFor({ text: "up" });
    await counter.write("x".repeat(5_000_000));
    await counter.waitFor({ text: "5000000" });
  });

  test("lists, reattaches, views, exports and removes a stored session", async () => {
    const { terminal, connect } = await connected();
    const first = await terminal.spawn("sh", { args: ["-c", "echo one; read line; exit 3"], cwd: "/" });
    const { id } = first;
    await first.waitFor({ text: "one" });
    first.detach();
    expect(await terminal.listSessions()).toMatchObject([{ id, appId: "app", cwd: "/", live: true }]);
    expect(await connect({ ...appGrant, appId: "other" }).terminal.attachSession(id)).toBeNull();

    const again = await connect(appGrant).terminal.reattachSession(id);
    const exit = exitOf(again);
    await again.write("two\r");
    expect(await exit).toBe(3);
    await expect.poll(() => terminal.attachSession(id)).toMatchObject({ live: false, output: btoa("one\r\ntwo\r\n") });
    expect(await terminal.attachSession(id, { tailBytes: 5 })).toMatchObject({ output: btoa("two\r\n") });
    expect(await terminal.reattachSession(id)).toBeNull();

    const { seen, viewer } = recordingViewer();
    terminal.viewSession(id, viewer);
    await expect.poll(() => seen).toMatchObject({ resets: [{ isLive: false }], exits: [3], errors: [] });
    expect(seen.text).toMatch(/one.*two/s);
    const [header, event] = (await terminal.exportSession(id)).split("\n");
    expect(JSON.parse(header)).toMatchObject({ version: 2, width: 80, height: 24 });
    expect(JSON.parse(event)).toEqual([expect.any(Number), "o", expect.stringMatching(/^one/)]);

    await terminal.killSession(id);
    expect(await terminal.listSessions()).toEqual([]);
  });
});

test(`the current host drives a program in the ${older} keeper, and starts another there`, async () => {
  const stateDir = stateFolder();
  const grant = { ...appGrant, capabilities: ["terminal", "background"] };
  const before = await startHost(builds[older], { stateDir });
  const started = await spawnBash(before.connect(builds[older], grant).terminal);
  await started.run("kept=yes");
  started.detach();
  await before.quit();
  const { pid } = addressIn(stateDir);
  expect(readFileSync(`/proc/${pid}/cmdline`, "utf8")).toContain(builds[older].folder);

  const { terminal } = (await startHost(currentBuild, { stateDir })).connect(currentBuild, grant);
  expect(await terminal.listSessions()).toMatchObject([{ id: started.id, live: true }]);
  const shell = await terminal.reattachSession(started.id);
  expect(await shell.run("echo $kept")).toMatchObject({ output: "yes" });
  const another = await spawnBash(terminal);
  expect(await another.run("echo $PPID")).toMatchObject({ output: String(pid) });
  await useEveryMethod(shell);

  expect(atob((await terminal.attachSession(started.id)).output)).toContain("kept=yes");
  await terminal.killSession(another.id);
  await expect.poll(() => terminal.listSessions()).toMatchObject([{ id: started.id, live: false }]);
  await expect.poll(() => keepersOf(stateDir)).toEqual([]);
});

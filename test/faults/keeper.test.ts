import { execFile, spawnSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../packages/cli/test/run-cli.ts";
import {
  addressIn,
  grant,
  hostOn,
  hostProcess,
  hostSource,
  nodeProcess,
  stateFolder,
} from "../../packages/host-node/test/support/background.ts";
import { isRunning, tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { systemProgram } from "../support/system.ts";

const bin = fileURLToPath(new URL("../../packages/cli/dist/bin.js", import.meta.url));
const [prlimit, unshare] = ["prlimit", "unshare"].map((name) => systemProgram(name));
const canMount = unshare && spawnSync(unshare, ["-rm", "true"]).status === 0;

/** Starts a program that prints its process id and then echoes. */
async function startCat(terminal) {
  const handle = await terminal.spawn("sh", { args: ["-c", "echo pid $$; exec cat"] });
  const { lines } = await handle.waitFor({ text: /pid \d+/ });
  return { handle, id: handle.id, pid: Number(/\d+/.exec(lines[0])[0]) };
}

async function expectUsable(stateDir, { id, pid }) {
  const { terminal } = hostOn(stateDir);
  const listed = () => terminal.listSessions().then((all) => all.find((each) => each.id === id));
  await expect.poll(listed).toMatchObject({ live: true, command: expect.stringContaining("cat") });
  expect((await (await terminal.reattachSession(id)).submit("plum")).text).toBe("plum");
  await terminal.killSession(id);
  expect([isRunning(pid), await listed()]).toEqual([false, undefined]);
}

test.skipIf(!canMount)("on a full disk, a new session is listed, used and killed", async () => {
  const script = `set -e; mount -t tmpfs -o size=256k,nr_inodes=64 none "$2"; export disk=$2
    p="$0 $1"; d="--state-dir $disk/state"
    first=$($p new $d cat)
    trap '$p kill $d $first' EXIT
    cat /dev/zero >"$disk/filler" 2>/dev/null || :
    id=$($p new $d cat)
    $p ls $d | grep -c "^$id  running"
    $p send $d $id plum >/dev/null; $p screen $d $id
    $p kill $d $id; $p ls $d | grep -c running`;
  const { stdout } = await promisify(execFile)(unshare, [
    "-rm",
    "sh",
    "-c",
    script,
    process.execPath,
    bin,
    tempFolder(),
  ]);
  expect(stdout).toBe("1\nplum\nplum\n1\n");
});

test.for(["sessions", "keeper", "keeper/lock", "keeper/address.json"])(
  "a program outlives the deletion of %s",
  async (name) => {
    const stateDir = stateFolder();
    const cat = await startCat(hostOn(stateDir).terminal);
    rmSync(join(stateDir, name), { recursive: true });
    await expectUsable(stateDir, cat);
  },
);

test("a program is ended when its whole state folder is deleted, or another keeper has taken it", async () => {
  for (const name of [".", "keeper"]) {
    const stateDir = stateFolder();
    const cat = await startCat(hostOn(stateDir).terminal);
    const { pid } = addressIn(stateDir);
    process.kill(pid, "SIGSTOP");
    rmSync(join(stateDir, name), { recursive: true });
    const next = await startCat(hostOn(stateDir).terminal).finally(() => process.kill(pid, "SIGCONT"));
    await expect.poll(() => [cat.pid, pid].filter(isRunning)).toEqual([]);
    await expectUsable(stateDir, next);
  }
});

test("a state folder that is moved is usable at its new path", async () => {
  const [before, after] = [stateFolder(), stateFolder()];
  const cat = await startCat(hostOn(before).terminal);
  const { pid } = addressIn(before);
  onTestFinished(() => void (isRunning(pid) && process.kill(pid)));
  renameSync(before, after);
  const added = await startCat(hostOn(after).terminal);
  expect(JSON.parse(readFileSync(join(after, "sessions", added.id, "session.json"), "utf8")).id).toBe(added.id);
  for (const each of [cat, added]) await expectUsable(after, each);
});

test.skipIf(!prlimit)("a keeper near its limit of descriptors refuses a session, and serves the rest", async () => {
  const stateDir = stateFolder();
  const { terminal } = hostOn(stateDir);
  const first = await startCat(terminal);
  // Only the soft limit, since a keeper that cannot give a program its caller's limits starts none.
  spawnSync(prlimit, ["--pid", String(addressIn(stateDir).pid), "--nofile=256:"]);
  const silent = [];
  const fill = async () => {
    const burst = await Promise.allSettled(
      Array.from({ length: 80 }, () => terminal.spawn("sh", { args: ["-c", "exec cat"] })),
    );
    expect(new Set(burst.map(({ reason }) => reason?.reason))).toEqual(new Set([undefined, "out-of-descriptors"]));
    silent.push(...burst.flatMap(({ value }) => value ?? []));
    while (true) silent.push(await terminal.spawn("sh", { args: ["-c", "exec cat"] }));
  };
  await expect(fill()).rejects.toMatchObject({ code: "unavailable", reason: "out-of-descriptors" });
  await Promise.all(silent.map((handle) => handle.submit("at last")));
  expect((await hostOn(stateDir).terminal.listSessions()).filter(({ live }) => live)).toHaveLength(silent.length + 1);
  await expectUsable(stateDir, first);
  await startCat(terminal);
});

test.skipIf(!prlimit)("a host that is out of descriptors says so, and deletes nothing in silence", async () => {
  const body = `const { openSync, closeSync } = await import("node:fs");
    const handle = await terminal.spawn("sh", { args: ["-c", "echo hi"] });
    await handle.waitFor({ exit: true });
    await handle.kill();
    (await import("node:child_process")).execFileSync("prlimit", ["--pid", String(process.pid), "--nofile=128:128"]);
    const taken = [];
    try { while (true) taken.push(openSync("/dev/null")); } catch {}
    const calls = [terminal.killSession(handle.id), terminal.listSessions(), terminal.attachSession(handle.id)];
    const reasons = await Promise.all(calls.map((call) => call.catch(({ reason }) => reason)));
    taken.forEach((fd) => closeSync(fd));
    console.log(JSON.stringify([reasons, (await terminal.listSessions()).length]));
    await host.dispose();`;
  const source = hostSource(stateFolder(), body).replace(',"background"', "");
  const host = nodeProcess(["--input-type=module", "-e", source]);
  expect(JSON.parse(await host.line())).toEqual([Array(3).fill("out-of-descriptors"), 1]);
});

test("a stopped keeper is unavailable, and all is well when it continues", async () => {
  const stateDir = stateFolder();
  const { terminal, host } = hostOn(stateDir);
  let peer;
  using reconnecting = createTerminalClient(() => (peer = host.connect(grant).peer));
  const cat = await startCat(terminal);
  const second = await reconnecting.terminal.reattachSession(cat.id);
  const ends = [];
  let text = "";
  cat.handle.onData((chunk) => void (text += chunk));
  cat.handle.onExit((code) => ends.push(code));
  cat.handle.onError((error) => ends.push(error));
  await cat.handle.getScreen();

  const { pid } = addressIn(stateDir);
  second.onExit((code) => ends.push(code));
  process.kill(pid, "SIGSTOP");
  peer.close();
  const calls = [
    cat.handle.getScreen(),
    terminal.listSessions(),
    terminal.spawn("sh"),
    hostOn(stateDir).terminal.reattachSession(cat.id),
  ];
  const errors = await Promise.all(calls.map((call) => call.catch((error) => error))).finally(() =>
    process.kill(pid, "SIGCONT"),
  );
  expect(errors).toMatchObject(Array(4).fill({ code: "unavailable", reason: "silent" }));

  await cat.handle.submit("fig");
  await expect.poll(() => [text, ends]).toEqual([expect.stringContaining("fig"), []]);
  await expectUsable(stateDir, cat);
});

test.for(["terminal.listSessions()", 'terminal.spawn("sh")'])(
  "a host that is disposed while %s waits for a stopped keeper keeps nothing alive",
  async (call) => {
    const stateDir = stateFolder();
    const cat = await startCat(hostOn(stateDir).terminal);
    const body = `const { setImmediate } = await import("node:timers/promises");
      const { subscribe } = await import("node:diagnostics_channel");
      const dialled = new Promise((resolve) => subscribe("net.client.socket", resolve));
      const outcome = ${call}.catch(({ code }) => code);
      const { socket } = await dialled;
      const closed = new Promise((resolve) => socket.on("close", resolve));
      await host.dispose();
      await setImmediate();
      const isOpen = !socket.destroyed;
      await closed;
      await setImmediate();
      const hasTimer = process.getActiveResourcesInfo().includes("Timeout");
      console.log(JSON.stringify({ outcome: await outcome, isOpen, hasTimer }));`;
    const { pid } = addressIn(stateDir);
    process.kill(pid, "SIGSTOP");
    const line = await hostProcess(stateDir, body)
      .line()
      .finally(() => process.kill(pid, "SIGCONT"));
    expect(JSON.parse(line)).toEqual({ outcome: "closed", isOpen: false, hasTimer: false });
    await expectUsable(stateDir, cat);
  },
);

test("a session that another host holds is elsewhere, with or without a keeper", async () => {
  const stateDir = stateFolder();
  const { id } = await startCat(hostOn(stateDir, {}, { ...grant, capabilities: ["terminal"] }).terminal);
  const { terminal } = hostOn(stateDir);
  for (const startsKeeper of [false, true]) {
    if (startsKeeper) await startCat(terminal);
    expect((await terminal.listSessions()).at(-1)).toMatchObject({ id, live: false, elsewhere: true });
    await expect(terminal.killSession(id)).rejects.toMatchObject({ code: "busy", reason: "elsewhere" });
  }
  expect((await run("ls", "--state-dir", stateDir)).stdout).toContain(`${id}  elsewhere`);
  expect(await run("send", "--state-dir", stateDir, id, "hi")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("another host"),
  });
});

test.for([{ createdAt: 1e18 }, { createdAt: -1e18 }, { cols: 1e9 }])(
  "a session with %j is left out of ls",
  async (damage) => {
    const stateDir = stateFolder();
    const { terminal } = hostOn(stateDir, {}, { ...grant, capabilities: ["terminal"] });
    const [good, bad] = [await startCat(terminal), await startCat(terminal)];
    for (const { handle } of [good, bad]) await handle.kill();
    const file = join(stateDir, "sessions", bad.id, "session.json");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), ...damage }));
    const { code, stdout, stderr } = await run("ls", "--state-dir", stateDir);
    expect([code, stdout.match(/^[0-9a-f]{24}/gm), stderr]).toEqual([0, [good.id], expect.stringContaining(bad.id)]);
    // Had it listed the sessions to find this one, it would have warned again.
    expect(await run("screen", "--state-dir", stateDir, good.id)).toMatchObject({ code: 0, stderr: "" });
  },
);

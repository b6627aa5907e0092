import { once } from "node:events";
import {
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { MAX_KEEPER_GREETING_BYTES } from "@pstdio/contract";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  addressIn,
  grant,
  historyOf,
  hostOn,
  hostProcess,
  keepersOf,
  killKeeper,
  packageFolder,
  stateFolder,
} from "../support/background.ts";
import { isRunning, tempFolder } from "../support/local-sessions.ts";

const waiting = { args: ["-c", "echo ready; read line"] };
const spawnWaiting = `console.log((await terminal.spawn("sh", ${JSON.stringify(waiting)})).id);`;

const recordingLogger = () => ({ info() {}, warn: vi.fn(), error() {} });

async function running(stateDir, options = {}) {
  const { host, terminal } = hostOn(stateDir, options);
  const handle = await terminal.spawn("sh", waiting);
  await expect.poll(() => historyOf(terminal, handle.id)).toBe("ready\r\n");
  return { host, terminal, handle, id: handle.id };
}

/** The first line that the keeper answers to `text`. */
async function replyTo(stateDir, text) {
  const socket = connect(addressIn(stateDir).socket).on("error", () => {});
  onTestFinished(() => void socket.destroy());
  socket.write(text);
  return JSON.parse(String((await once(socket, "data"))[0]).split("\n")[0]);
}

test("five hosts that start at once share one keeper", async () => {
  const stateDir = stateFolder();
  const body = `console.log("loaded"); await new Promise((go) => process.stdin.once("data", go)); ${spawnWaiting}`;
  const hosts = Array.from({ length: 5 }, () => hostProcess(stateDir, body));
  await Promise.all(hosts.map((host) => host.line()));
  for (const { child } of hosts) child.stdin.write("go\n");
  const ids = await Promise.all(hosts.map((host) => host.line()));
  expect(keepersOf(stateDir)).toEqual([addressIn(stateDir).pid]);
  await Promise.all(hosts.map((host) => host.crash()));
  const listed = await hostOn(stateDir).terminal.listSessions();
  expect(listed.flatMap(({ id, live }) => (live ? [id] : [])).sort()).toEqual(ids.sort());
});

test("a dead keeper costs no stored history, says so, and its stale socket does not stop the next", async () => {
  const stateDir = stateFolder();
  const [logger, laterLogger] = [recordingLogger(), recordingLogger()];
  const { terminal, handle, id } = await running(stateDir, { logger });
  const stored = () =>
    readdirSync(stateDir, { recursive: true })
      .map((name) => join(stateDir, name))
      .some((path) => statSync(path).isFile() && /ready\r\n/.test(readFileSync(path, "latin1")));
  await expect.poll(stored).toBe(true);
  const wait = handle.waitFor({ text: "never" }).catch((error) => error);
  const exit = new Promise((resolve) => handle.onExit(resolve));
  await handle.getScreen();
  const { pid, socket } = addressIn(stateDir);
  await killKeeper(stateDir);
  expect(existsSync(socket)).toBe(true);

  expect(await exit).toBeNull();
  expect((await wait).message).toMatch(/was lost .* keeper that ran this session died/);
  const death = [[expect.stringContaining(`The keeper (process ${pid}) died`)]];
  expect(logger.warn.mock.calls).toEqual(death);
  expect(await terminal.listSessions()).toMatchObject([{ id, live: false }]);
  expect(await terminal.reattachSession(id)).toBeNull();
  expect(await historyOf(terminal, id)).toBe("ready\r\n");
  const next = await running(stateDir, { logger: laterLogger });
  expect(laterLogger.warn.mock.calls).toEqual(death);
  expect(await terminal.listSessions()).toMatchObject([
    { id: next.id, live: true },
    { id, live: false },
  ]);
});

test("a host that is too busy to read until the keeper has left still delivers every byte, and the exit", async () => {
  const stateDir = stateFolder();
  const { terminal } = hostOn(stateDir);
  const go = join(tempFolder(), "go");
  // Each fits in its window, and together they are more than a socket holds.
  const line = `until [ -e "$0" ]; do sleep 0.05; done; head -c 200000 /dev/zero | tr '\\0' x; exit 3`;
  const outcomes = [];
  for (let count = 0; count < 4; count++) {
    const handle = await terminal.spawn("sh", { args: ["-c", line, go] });
    const seen = { length: 0, errors: [] };
    handle.onData((text) => (seen.length += text.length));
    handle.onError(({ message }) => seen.errors.push(message));
    outcomes.push(new Promise(handle.onExit).then((code) => ({ ...seen, code })));
    await handle.getScreen();
  }

  const { pid } = addressIn(stateDir);
  writeFileSync(go, "");
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  for (const until = Date.now() + 40_000; isRunning(pid) && Date.now() < until; ) Atomics.wait(neverSet, 0, 0, 20);
  expect(isRunning(pid)).toBe(false);
  expect(await Promise.all(outcomes)).toEqual(outcomes.map(() => ({ length: 200_000, errors: [], code: 3 })));
});

test("a torn address does not stop the next keeper", async () => {
  const stateDir = stateFolder();
  mkdirSync(join(stateDir, "keeper"), { recursive: true, mode: 0o700 });
  writeFileSync(join(stateDir, "keeper", "address.json"), '{"pid":1');
  writeFileSync(join(stateDir, "keeper", "socket"), "");
  await running(stateDir);
});

test("a very long stateDir gets a short socket in a private folder, which is replaced if it is cleaned away", async () => {
  const stateDir = stateFolder("long".repeat(50));
  const { id } = await running(stateDir);
  const first = addressIn(stateDir);
  expect(first.socket.length).toBeLessThan(100);
  expect(statSync(first.socket).isSocket()).toBe(true);
  expect(statSync(dirname(first.socket)).mode & 0o777).toBe(0o700);
  expect(statSync(join(stateDir, "keeper", "address.json")).mode & 0o777).toBe(0o600);

  rmSync(dirname(first.socket), { recursive: true });
  await expect.poll(() => addressIn(stateDir).socket).not.toBe(first.socket);
  expect(await hostOn(stateDir).terminal.listSessions()).toMatchObject([{ id, live: true }]);

  const { pid, socket } = addressIn(stateDir);
  process.kill(pid, "SIGTERM");
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(existsSync(dirname(socket))).toBe(false);
});

test("the keeper lets in only a greeting with its secret, and keeps its sessions through the rest", async () => {
  const stateDir = stateFolder();
  const { id } = await running(stateDir);
  const { secret, countersign } = addressIn(stateDir);
  const hello = (fields) => replyTo(stateDir, `${JSON.stringify({ version: 1, secret, grant, ...fields })}\n`);
  for (const wrong of [undefined, "", secret.slice(1), `${secret}0`, [secret]])
    expect(await hello({ secret: wrong })).toEqual({ refusal: "the secret is wrong" });
  expect(await hello({ version: 2 })).toEqual({ refusal: "it speaks version 1, not 2" });
  expect((await hello({ grant: {} })).refusal).toMatch(/appId must be/);
  expect(await replyTo(stateDir, "GET /\n")).toEqual({ refusal: "the greeting is not JSON" });
  expect((await replyTo(stateDir, "x".repeat(MAX_KEEPER_GREETING_BYTES + 1))).refusal).toMatch(/longer than/);
  expect(await hello({ fromANewerHost: true })).toEqual({ countersign, build: expect.any(String) });
  expect(await hostOn(stateDir).terminal.listSessions()).toMatchObject([{ id, live: true }]);
});

/** The script of a real keeper whose build has one more method than this one. */
function laterKeeper() {
  const schemas = createRequire(packageFolder).resolve("@pstdio/contract/schemas").replace(/cjs$/, "js");
  const load = (file) => `await import(${JSON.stringify(pathToFileURL(file))})`;
  const script = join(tempFolder(), "keeper.mjs");
  const addMethod = `(${load(schemas)}).hostMethods["terminal.later"] = { params: {} }`;
  writeFileSync(script, `${addMethod};\n${load(join(packageFolder, "dist/keeper.js"))};`);
  return script;
}

test.for([
  ["logs once that its keeper is of another version", laterKeeper, 1],
  ["logs nothing of a keeper of its own version", () => undefined, 0],
])("a host %s, and reaches its sessions", async ([, script, count]) => {
  const stateDir = stateFolder();
  const { id } = await running(stateDir, { keeper: { script: script() } });
  const logger = recordingLogger();
  const { host, terminal } = hostOn(stateDir, { logger });
  expect(await terminal.listSessions()).toMatchObject([{ id, live: true }]);
  // A second guest has a connection of its own to the same keeper.
  await host.connect(grant).peer.call("terminal.screen", { id });
  const line = expect.stringContaining(`(process ${addressIn(stateDir).pid}) is of another version`);
  expect(logger.warn.mock.calls).toEqual(Array(count).fill([line]));
});

/** Points the address at a socket of the test's own, in a folder with this mode, and gives what that receives. */
async function impostor(stateDir, mode) {
  const socket = join(tempFolder(), "socket");
  chmodSync(dirname(socket), mode);
  const received = [];
  const server = createServer((client) =>
    client
      .on("error", () => {})
      .on("data", (data) => {
        received.push(String(data));
        client.write('{"countersign":"a guess"}\n');
      }),
  );
  onTestFinished(() => void server.close());
  await once(server.listen(socket), "listening");
  mkdirSync(join(stateDir, "keeper"), { recursive: true, mode: 0o700 });
  writeFileSync(join(stateDir, "keeper", "address.json"), JSON.stringify({ socket, secret: "s", countersign: "c" }));
  return received;
}

test("a socket in a folder that others can enter is told nothing", async () => {
  const stateDir = stateFolder();
  const received = await impostor(stateDir, 0o777);
  await running(stateDir);
  expect(received).toEqual([]);
});

test("a socket that does not know the countersign is given no command", async () => {
  const stateDir = stateFolder();
  const received = await impostor(stateDir, 0o700);
  await expect(hostOn(stateDir).terminal.spawn("sh", waiting)).rejects.toThrow(/something else answers/);
  expect(received.join("")).not.toContain("ready");
});

test("a keeper's folder that others can enter is refused", async () => {
  const stateDir = stateFolder();
  mkdirSync(join(stateDir, "keeper"), { recursive: true });
  chmodSync(join(stateDir, "keeper"), 0o755);
  await expect(hostOn(stateDir).terminal.spawn("sh")).rejects.toThrow(/keeper must be a folder .* \(mode 700\)/);
});

test("the keeper has none of the host's variables or descriptors, nor its folder", async () => {
  const stateDir = stateFolder();
  const file = join(tempFolder(), "held");
  const fd = openSync(file, "w");
  onTestFinished(() => closeSync(fd));
  // Node makes its low descriptors close-on-exec by itself, so this one is far above them.
  const stdio = ["pipe", "pipe", "inherit", ...Array(60).fill("ignore"), fd];
  const host = hostProcess(stateDir, `setInterval(() => {}, 1000); ${spawnWaiting}`, {
    stdio,
    env: { ...process.env, HOST_SECRET: "1" },
  });
  await host.line();
  const hostFlags = /flags:\s+(\d+)/.exec(readFileSync(`/proc/${host.child.pid}/fdinfo/63`, "utf8"))[1];
  const O_CLOEXEC = 0o2000000;
  expect(Number.parseInt(hostFlags, 8) & O_CLOEXEC).toBe(0);

  const keeper = `/proc/${addressIn(stateDir).pid}`;
  const targets = () => readdirSync(`${keeper}/fd`).map((name) => readlinkSync(`${keeper}/fd/${name}`));
  await expect.poll(targets).not.toContain(file);
  expect([0, 1, 2].map((n) => readlinkSync(`${keeper}/fd/${n}`))).toEqual([
    "/dev/null",
    "/dev/null",
    join(stateDir, "keeper", "log"),
  ]);
  expect(readFileSync(`${keeper}/environ`, "utf8")).toBe("ELECTRON_RUN_AS_NODE=1\0");
  expect(readlinkSync(`${keeper}/cwd`)).toBe("/");
});

test("a spawn that meets a keeper on its way out gets a new one", async () => {
  const stateDir = stateFolder();
  const { terminal } = hostOn(stateDir);
  // It ignores the hang-up, so the old keeper holds its lock for the whole grace.
  const { id } = await terminal.spawn("sh", { args: ["-c", "trap '' HUP; echo ready; exec sleep 100"] });
  await expect.poll(() => historyOf(terminal, id)).toContain("ready");
  const { pid, socket } = addressIn(stateDir);
  process.kill(pid, "SIGTERM");
  await expect.poll(() => existsSync(socket)).toBe(false);
  await running(stateDir);
  expect(addressIn(stateDir).pid).not.toBe(pid);
});

test("a spawn on a connection whose keeper is just leaving gets a new one", async () => {
  const stateDir = stateFolder();
  const logger = recordingLogger();
  const { terminal, handle } = await running(stateDir, { logger });
  await handle.kill();
  const { pid } = addressIn(stateDir);
  // The event loop stands still, so the host has not heard of the exit when it spawns.
  const deadline = Date.now() + 20_000;
  while (isRunning(pid) && Date.now() < deadline) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  const { id } = await terminal.spawn("sh", waiting);
  await expect.poll(() => historyOf(terminal, id)).toBe("ready\r\n");
  expect(logger.warn).not.toHaveBeenCalled();
});

test.each([
  ["script", /Cannot start the keeper: .*Cannot find module .*missing/],
  ["execPath", /Cannot start the keeper: .*missing ENOENT/],
])("a keeper whose %s is missing says so", async (option, message) => {
  const { terminal } = hostOn(stateFolder(), { keeper: { [option]: join(tempFolder(), "missing") } });
  await expect(terminal.spawn("sh")).rejects.toMatchObject({
    code: "unavailable",
    message: expect.stringMatching(message),
  });
});

import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createNodeHost } from "@pstdio/host-node";
import { expect, onTestFinished } from "vitest";

export const size = { cols: 80, rows: 24 };
export const bash = ["bash", "--norc", "--noprofile", "+o", "history"];
export const sh = (script) => ["sh", "-c", script];

/** A folder that is removed after the test. */
export function tempFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pstdio-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real host that is disposed after the test. */
export function localHost(options = {}) {
  const host = createNodeHost(options);
  onTestFinished(() => host.dispose());
  return host;
}

/** Reads a handle's events as they come. Reading starts at once, and waits for `gate` after each event. */
export function watch(handle, gate = undefined) {
  const chunks = [];
  const session = {
    handle,
    kinds: [],
    titles: [],
    errors: [],
    bytes: () => Buffer.concat(chunks),
    text: () => session.bytes().toString(),
    shows: (pattern) => expect.poll(session.text).toMatch(pattern),
    /** The number that the program printed as `name=123`. */
    async number(name) {
      const pattern = new RegExp(`${name}=(\\d+)\\s`);
      await session.shows(pattern);
      return Number(pattern.exec(session.text())[1]);
    },
    exit: undefined,
  };
  session.exit = (async () => {
    let exit;
    for await (const event of handle.events()) {
      session.kinds.push(event.kind);
      if (event.kind === "data") chunks.push(event.chunk);
      if (event.kind === "title") session.titles.push(event.title);
      if (event.kind === "error") session.errors.push(event.message);
      if (event.kind === "exit") exit = { code: event.code, signal: event.signal };
      await gate;
    }
    return exit;
  })();
  return session;
}

/** `ctx.terminal` on a real host, for the length of the test. */
export async function localTerminal(options = {}) {
  const host = localHost(options);
  const api = await new Promise((resolve) => {
    host.invoke((ctx) => {
      resolve(ctx.terminal);
      return new Promise(() => {});
    });
  });
  const open = (command, request = {}, gate = undefined) =>
    watch(api.openSession({ ...size, command, ...request }), gate);
  const run = async (command, request = {}) => {
    const session = open(command, request);
    return { exit: await session.exit, text: session.text(), errors: session.errors };
  };
  return { host, api, open, run };
}

export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

function stat(pid) {
  try {
    const [, name, state] = /\((.*)\) (\S)/s.exec(readFileSync(`/proc/${pid}/stat`, "utf8"));
    return { name, state };
  } catch {
    return undefined;
  }
}

export const stateOf = (pid) => stat(pid)?.state;
export const nameOf = (pid) => stat(pid)?.name;

/** A zombie counts as dead: in a container, nothing may ever collect an orphan. */
export const isRunning = (pid) => !["Z", "X", undefined].includes(stateOf(pid));

/** For a process of the test's own that is meant to outlive its session. */
export function killAfterTest(pid) {
  onTestFinished(() => {
    if (isRunning(pid)) process.kill(pid, "SIGKILL");
  });
}

/** The process id that a program wrote to a file. */
export async function pidIn(file) {
  await expect.poll(() => readFileSync(file, "utf8")).toMatch(/^\d+\n/);
  return Number.parseInt(readFileSync(file, "utf8"), 10);
}

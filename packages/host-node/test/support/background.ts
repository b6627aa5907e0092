import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished } from "vitest";
import { isRunning, localHost, tempFolder } from "./local-sessions.ts";

export const packageFolder = fileURLToPath(new URL("../..", import.meta.url));

export const grant = {
  appId: "agent",
  capabilities: ["terminal", "background"],
  terminalCommandPrefixes: ["sh", "bash", "env"],
};

export const addressIn = (stateDir) => JSON.parse(readFileSync(join(stateDir, "keeper", "address.json"), "utf8"));

/** The keepers that were started on this folder, which only the test that made it knows of. */
export function keepersOf(stateDir) {
  const setting = `{"stateDir":${JSON.stringify(stateDir)}`;
  const isKeeper = (pid) => {
    try {
      const [, script, settings] = readFileSync(`/proc/${pid}/cmdline`, "utf8").split("\0");
      return /keeper\.\w+$/.test(script) && settings.startsWith(setting) && isRunning(pid);
    } catch {
      return false;
    }
  };
  return readdirSync("/proc").map(Number).filter(isKeeper);
}

/** A `stateDir` whose keeper, if one is left, is ended after the test by the pid that it recorded there. */
export function stateFolder(name = "state") {
  const stateDir = join(tempFolder(), name);
  onTestFinished(async () => {
    const [pid] = keepersOf(stateDir).filter((each) => each === recordedPid(stateDir));
    if (pid !== undefined) process.kill(pid, "SIGTERM");
    await expect.poll(() => keepersOf(stateDir)).toEqual([]);
  });
  return stateDir;
}

function recordedPid(stateDir) {
  try {
    return addressIn(stateDir).pid;
  } catch {
    return undefined;
  }
}

export async function killKeeper(stateDir) {
  process.kill(addressIn(stateDir).pid, "SIGKILL");
  await expect.poll(() => keepersOf(stateDir)).toEqual([]);
}

/** A host in this process, with one guest. */
export function hostOn(stateDir, options = {}, guestGrant = grant) {
  const host = localHost({ stateDir, ...options });
  return { host, terminal: createTerminalClient(host.connect(guestGrant).peer).terminal };
}

export const historyOf = async (terminal, id) => atob((await terminal.attachSession(id)).output);

/** A module that runs `body` with `host` and `terminal` in scope. `options` is source text. */
export const hostSource = (stateDir, body, options = "") => `
  import { createNodeHost } from "@pstdio/host-node";
  import { createTerminalClient } from "@pstdio/sdk/terminal";
  const host = createNodeHost({ stateDir: ${JSON.stringify(stateDir)}, ${options} });
  const { terminal } = createTerminalClient(host.connect(${JSON.stringify(grant)}).peer);
  (async () => { ${body} })();`;

/** A host of the built package, in a process of its own. */
export function hostProcess(stateDir, body, options = {}) {
  return nodeProcess(["--input-type=module", "-e", hostSource(stateDir, body)], options);
}

export function nodeProcess(args, { atEnd = onTestFinished, ...options } = {}) {
  const child = spawn(process.execPath, args, { cwd: packageFolder, stdio: ["pipe", "pipe", "inherit"], ...options });
  atEnd(() => void child.kill("SIGKILL"));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const closed = once(child, "close");
  return {
    child,
    closed,
    async line() {
      const { done, value } = await lines.next();
      if (done) throw new Error("The host ended before it printed a line");
      return value;
    },
    async crash() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}

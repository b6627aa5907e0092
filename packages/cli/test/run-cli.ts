import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";

const bin = fileURLToPath(new URL("../dist/bin.js", import.meta.url));

/** Runs the built command to its end. */
export function run(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [bin, ...args], { timeout: 30_000 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** Runs `serve` with Bash and an empty home, until the test ends or until what is handed to `atEnd` is called. */
export async function startServe(atEnd = onTestFinished, variables = {}, earlierStateDir = undefined, port = "0") {
  const home = mkdtempSync(join(tmpdir(), "pstdio-cli-"));
  const env = { PATH: process.env.PATH, HOME: home, SHELL: "/bin/bash", LANG: "C.UTF-8", ...variables };
  const stateDir = earlierStateDir ?? join(home, "state");
  const child = spawn(process.execPath, [bin, "serve", "--port", port, "--state-dir", stateDir], { env, cwd: home });
  const exited = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  atEnd(async () => {
    child.kill();
    await exited;
    await endKeeper(stateDir);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  await vi.waitFor(() => expect(output).toContain("Ctrl-C"), { timeout: 60_000 });
  const [link, origin, token] = /(http:\S+)\/#token=(\S+)/.exec(output);
  return { child, exited, home, stateDir, link, origin, token, output: () => output };
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function endKeeper(stateDir) {
  const keeper = keeperOf(stateDir);
  if (keeper && isAlive(keeper)) {
    process.kill(keeper);
    await expect.poll(() => isAlive(keeper)).toBe(false);
  }
}

export function keeperOf(stateDir) {
  const address = join(stateDir, "keeper", "address.json");
  return existsSync(address) ? JSON.parse(readFileSync(address, "utf8")).pid : undefined;
}

import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { isAlive } from "./run-cli.ts";

export const bin = fileURLToPath(new URL("../dist/bin.js", import.meta.url));

/** The built command on a state folder of its own, whose keeper and programs end with the test. */
export function sessionCli() {
  const stateDir = mkdtempSync(join(tmpdir(), "pstdio-cli-"));
  onTestFinished(async () => {
    const address = join(stateDir, "keeper", "address.json");
    const pid = existsSync(address) && JSON.parse(readFileSync(address, "utf8")).pid;
    if (pid && isAlive(pid)) {
      process.kill(pid);
      await expect.poll(() => isAlive(pid)).toBe(false);
    }
    rmSync(stateDir, { recursive: true, force: true });
  });

  function start(command, ...args) {
    let child;
    const result = new Promise((resolve) => {
      child = execFile(process.execPath, [bin, command, "--state-dir", stateDir, ...args], (error, stdout, stderr) =>
        resolve({ code: error ? error.code : 0, stdout, stderr }),
      );
    });
    return Object.assign(result, { child });
  }

  async function output(...args) {
    const { stdout, ...rest } = await start(...args);
    expect(rest).toEqual({ code: 0, stderr: "" });
    return stdout;
  }

  return { stateDir, start, output };
}

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { sshProvider } from "@pstdio/host-node/ssh";
import { expect, onTestFinished } from "vitest";
import { keepersOf } from "./background.ts";
import { isRunning } from "./local-sessions.ts";
import { startLink, startSshd } from "./sshd.ts";

const cli = fileURLToPath(new URL("../../../cli", import.meta.url));

/** The command that serves the keeper of `stateDir`, from the built package. */
export const stdioCommand = (stateDir, program = [process.execPath, join(cli, "dist/bin.js")]) => [
  ...program,
  "stdio",
  "--state-dir",
  stateDir,
];

/** The processes that serve the keeper of this folder, which only the test that made it knows of. */
export function linksTo(stateDir) {
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      try {
        const words = readFileSync(`/proc/${pid}/cmdline`, "utf8");
        return words.endsWith(`\0stdio\0--state-dir\0${stateDir}\0`) && isRunning(pid);
      } catch {
        return false;
      }
    });
}

const ancestorsOf = (path) => (dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))]);

/** Copies the built command to where any user can run it, since the checkout and Node may be in a private home. */
export function installForAnyUser() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pstdio-installed-")));
  const isUnused = /\.(map|d\.[cm]?ts)$|^\/(node_modules|test|src\/.*\.ts|\.turbo|prebuilds\/(win32|darwin).*)$/;
  function copy(name, source) {
    const target = join(folder, "node_modules", name);
    if (existsSync(target)) return;
    cpSync(source, target, { recursive: true, filter: (file) => !isUnused.test(file.slice(source.length)) });
    const { dependencies, optionalDependencies } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
    for (const each of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = ancestorsOf(source)
        .map((parent) => join(parent, "node_modules", each))
        .find(existsSync);
      if (found) copy(each, realpathSync(found));
    }
  }
  copy("@pstdio/cli", cli);
  const isNodePublic = ancestorsOf(process.execPath).every((path) => statSync(path).mode & 0o001);
  const node = isNodePublic ? process.execPath : join(folder, "node");
  if (!isNodePublic) cpSync(process.execPath, node);
  execFileSync("chmod", ["-R", "a+rX", folder]);
  return {
    program: [node, join(folder, "node_modules/@pstdio/cli/dist/bin.js")],
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** An SSH server with a keeper of its own, behind a link that the test can break. */
export async function farMachine({ program }) {
  const server = await startSshd();
  const link = await startLink(server.options.port);
  const stateDir = join(server.folder, "state");
  onTestFinished(async () => {
    link.stop();
    await expect.poll(() => linksTo(stateDir)).toEqual([]);
    for (const pid of keepersOf(stateDir)) process.kill(pid, "SIGTERM");
    await expect.poll(() => keepersOf(stateDir)).toEqual([]);
    await server.stop();
  });
  const { knownHostsFile, ...login } = server.options;
  const options = { ...login, port: link.port, keeper: { command: stdioCommand(stateDir, program) } };
  const machine = {
    folder: server.folder,
    link,
    options,
    /** While this is set, new connections fail, so that an outage lasts as long as the test needs. */
    isDown: false,
    provider(more = {}) {
      const provider = sshProvider({ ...options, verifyHostKey: () => !machine.isDown, ...more });
      onTestFinished(() => provider.dispose());
      return provider;
    },
  };
  return machine;
}

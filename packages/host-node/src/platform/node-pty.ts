import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, resolve } from "node:path";
import type { Exit } from "@pstdio/contract";
import { deferred } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import type { IPty } from "node-pty";
import { ownRequire } from "../scripts.ts";
import { type Starter, startChild, toExit } from "./child.ts";

// node-pty's public API drops the end of a program's output on Unix, so this file, and no other, reaches under it.
// That is why its version is pinned.

interface Binding {
  fork(
    file: string,
    args: string[],
    env: string[],
    cwd: string,
    cols: number,
    rows: number,
    uid: number,
    gid: number,
    utf8: boolean,
    helperPath: string,
    onExit: (code: number, signal: number) => void,
  ): { fd: number; pid: number; pty: string };
  resize(fd: number, cols: number, rows: number, pixelWidth: number, pixelHeight: number): void;
}

const SAME_USER = -1;

export function loadNodePty(): typeof import("node-pty") {
  return ownRequire()("node-pty");
}

/** node-pty's ready-made binary is for glibc, and crashes a process on musl. `maps` lists the libraries that are loaded. */
export function checkLibc(maps: string): void {
  if (!maps.includes("/ld-musl-")) return;
  if (existsSync(resolve(dirname(ownRequire().resolve("node-pty")), "../build/Release/pty.node"))) return;
  const steps = "apk add python3 make g++, and then npm_config_build_from_source=true npm rebuild node-pty";
  throw new RpcError("unavailable", `On musl, as in Alpine, local terminals need node-pty to be built: run ${steps}`);
}

/** What node-pty's public API lacks on Windows. */
export interface ConptyInternals {
  /** The program's exit code. `onExit` comes only once the output has closed, which can be much later, or earlier. */
  exitCode: Promise<number>;
  /**
   * Closes the terminal's pipes, and stops the output worker, which keeps Node alive. node-pty's `kill` can also signal
   * the program's id, which may be another's by now.
   */
  letGo(): void;
}

export function conptyInternals(pty: IPty): ConptyInternals {
  const { _agent: agent } = pty as unknown as {
    _agent: { _conoutSocketWorker: { dispose(): void }; inSocket: Socket; _$onProcessExit(code: number): void };
  };
  // The console closes its input when it goes, and nothing in node-pty handles a write that then fails.
  agent.inSocket.on("error", () => {});
  const onProcessExit = agent._$onProcessExit.bind(agent);
  return {
    exitCode: new Promise((resolve) => {
      agent._$onProcessExit = (code) => {
        onProcessExit(code);
        resolve(code);
      };
    }),
    letGo() {
      agent._conoutSocketWorker.dispose();
      agent.inSocket.destroy();
    },
  };
}

/** Starts programs with node-pty and `child_process`, for the systems that `posixSpawnStarter` does not serve. */
export function nodePtyStarter(): Starter {
  const { native } = ownRequire()("node-pty") as { native: Binding };
  const helper = spawnHelperPath();
  return {
    onTerminal({ word, args, env, cwd, cols, rows }) {
      const exit = deferred<Exit>();
      const pairs = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      const utf8 = true;
      const { fd, pid, pty } = native.fork(
        word,
        args,
        pairs,
        cwd,
        cols,
        rows,
        SAME_USER,
        SAME_USER,
        utf8,
        helper,
        (code, signal) => exit.resolve(toExit(code, signal)),
      );
      return { pid, exit: exit.promise, master: fd, slavePath: pty };
    },
    onPipes: (launch, stdio) => startChild(launch, { detached: true, stdio }),
    resize: (master, cols, rows) => native.resize(master, cols, rows, 0, 0),
  };
}

/** The program that macOS starts others through. It lies beside the binding, and outside an Electron app's archive. */
export function spawnHelperPath(): string {
  const load = ownRequire();
  const loader = "node-pty/lib/utils.js";
  const { dir } = load(loader).loadNativeModule("pty") as { dir: string };
  return resolve(dirname(load.resolve(loader)), dir, "spawn-helper").replace(/\.asar(?=\/)/, ".asar.unpacked");
}

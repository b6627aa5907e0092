import { spawnSync } from "node:child_process";
import { win32 } from "node:path";
import type { Exit } from "@pstdio/contract";
import type { IPty, IWindowsPtyForkOptions } from "node-pty";
import { outputStream } from "./output-stream.ts";
import type { Launch, Platform, Pty } from "./platform.ts";
import { BATCH_EXTENSIONS, batchLaunch } from "./windows-batch.ts";
import { startOnPipes } from "./windows-pipe.ts";

export interface WindowsSystem {
  spawn(file: string, args: string[] | string, options: IWindowsPtyForkOptions): IPty;
  /** Frees what is left of a terminal whose program has exited. */
  letGo?(pty: IPty): void;
  /** Runs a system program to its end, and says whether it succeeded. */
  run?(file: string, args: string[]): boolean;
}

const PROGRAM_EXTENSIONS = [".com", ".exe", ...BATCH_EXTENSIONS];

/** `taskkill` is quick, so this limit matters only if it hangs. */
const RUN_TIMEOUT_MS = 5000;

const encoder = new TextEncoder();

export function windowsPlatform(system: WindowsSystem): Platform {
  return {
    path: win32,
    startsUnreadable: true,
    shellArgs: [],
    variableName: (name) => name.toUpperCase(),
    shells: (env) => [...(env.COMSPEC ? [env.COMSPEC] : []), "cmd.exe"],
    programFiles(word, cwd, env) {
      const folders = /[\\/:]/.test(word) ? [""] : (env.PATH ?? "").replaceAll('"', "").split(";").filter(Boolean);
      const isComplete = PROGRAM_EXTENSIONS.includes(win32.extname(word).toLowerCase());
      const names = isComplete ? [word] : PROGRAM_EXTENSIONS.map((extension) => word + extension);
      return folders.flatMap((folder) => names.map((name) => win32.resolve(cwd, folder, name)));
    },
    start: (launch) => start(launch, system),
    startPiped: (launch, pipes) => startOnPipes(launch, (pid) => killTree(pid, system), pipes),
  };
}

function start(launch: Launch, system: WindowsSystem): Pty {
  const batch = batchLaunch(launch);
  const { file, args, cwd, env, cols, rows } = batch ?? launch;
  // node-pty takes a string as a finished command line.
  const pty = system.spawn(file, batch ? args.join(" ") : args, { cwd, env, cols, rows });
  const output = outputStream(() => pty.resume());
  let phase: "running" | "killed" | "released" = "running";

  const data = pty.onData((text) => {
    if (!output.push(encoder.encode(text))) pty.pause();
  });
  const endOutput = (): void => {
    if (phase === "released") return;
    phase = "released";
    data.dispose();
    output.push(null);
  };

  return {
    // The pid is 0 until ConPTY has connected, so it is read each time.
    get pid() {
      return pty.pid;
    },
    output,
    exit: new Promise<Exit>((resolve) => {
      pty.onExit(({ exitCode }) => {
        endOutput();
        system.letGo?.(pty);
        resolve({ code: exitCode ?? null, signal: null });
      });
    }),
    async write(bytes) {
      if (phase === "running") pty.write(Buffer.from(bytes));
    },
    resize(cols, rows) {
      try {
        if (phase === "running") pty.resize(cols, rows);
      } catch (error) {
        // node-pty knows of an exit a second before it reports it.
        if (!/already exited/.test(String(error))) throw error;
      }
    },
    kill() {
      if (phase !== "running" || pty.pid === 0) return;
      if (killTree(pty.pid, system)) phase = "killed";
    },
    isAlive: () => phase === "running",
    foreground: () => undefined,
    release() {
      if (phase === "released") return;
      endOutput();
      // ConPTY does not close while its output is unread.
      pty.resume();
      pty.kill();
    },
  };
}

function killTree(pid: number, { run = runToEnd }: WindowsSystem): boolean {
  const taskkill = win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  return run(taskkill, ["/PID", String(pid), "/T", "/F"]);
}

/** This blocks, because it must also work while the host's process exits. */
function runToEnd(file: string, args: string[]): boolean {
  return spawnSync(file, args, { stdio: "ignore", windowsHide: true, timeout: RUN_TIMEOUT_MS }).status === 0;
}

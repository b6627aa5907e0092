import { spawnSync } from "node:child_process";
import { win32 } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Exit } from "@pstdio/contract";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { unlessThrown } from "@pstdio/plumbing/errors";
import type { IPty, IWindowsPtyForkOptions } from "node-pty";
import type { ConptyInternals } from "./node-pty.ts";
import { outputStream } from "./output-stream.ts";
import type { Launch, Platform, Pty } from "./platform.ts";
import { BATCH_EXTENSIONS, batchLaunch } from "./windows-batch.ts";
import { startOnPipes } from "./windows-pipe.ts";

export interface WindowsSystem {
  spawn(file: string, args: string[] | string, options: IWindowsPtyForkOptions): IPty;
  internals(pty: IPty): ConptyInternals;
  /** Runs a system program to its end, and says whether it succeeded. */
  run?(file: string, args: string[]): boolean;
}

const PROGRAM_EXTENSIONS = [".com", ".exe", ...BATCH_EXTENSIONS];

/** `taskkill` is quick, so this limit matters only if it hangs. */
const RUN_TIMEOUT_MS = 5000;

/**
 * After the exit, the output ends when the console closes. A background child can hold that open, so it also ends after
 * a silence this long, or after so many of these waits.
 */
const LAST_OUTPUT_MS = 1000;
const LAST_OUTPUT_WAITS = 5;
/** The pipes from the console hold far less than this at the exit, so anything more is a background child's flood. */
const LAST_OUTPUT_BYTES = 4 * 1024 * 1024;

/** The bundled ConPTY opens by asking what the terminal is, and holds the program for 3 s if nothing answers. */
const OPENING_QUERY = "\x1b[c";
const OPENING_ANSWER = "\x1b[?61c";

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

/**
 * Prefers the ConPTY that comes with node-pty, whose console process ends with its programs. node-pty never closes
 * Windows' own after an exit, so that one serves only where the other cannot start, as under Wine.
 */
function openConsole(launch: Launch, system: WindowsSystem): { pty: IPty; isBundled: boolean } {
  const batch = batchLaunch(launch);
  const { file, args, cwd, env, cols, rows } = batch ?? launch;
  const open = (useConptyDll: boolean) => ({
    // node-pty takes a string as a finished command line.
    pty: system.spawn(file, batch ? args.join(" ") : args, { cwd, env, cols, rows, useConptyDll }),
    isBundled: useConptyDll,
  });
  return unlessThrown(() => open(true)) ?? open(false);
}

function start(launch: Launch, system: WindowsSystem): Pty {
  const { pty, isBundled } = openConsole(launch, system);
  const internals = system.internals(pty);
  const output = outputStream(() => pty.resume());
  let phase: "running" | "killed" | "exited" = "running";
  let isOutputOpen = true;
  let isQueryDue = isBundled;
  let lateBytes = 0;

  /** Answers the opening query and takes it out, since a reader may have no screen, or would answer a second time. */
  function withoutQuery(text: string): string {
    if (!isQueryDue || !text.includes(OPENING_QUERY)) return text;
    isQueryDue = false;
    pty.write(OPENING_ANSWER);
    return text.replace(OPENING_QUERY, "");
  }

  const data = pty.onData((text) => {
    const bytes = encoder.encode(withoutQuery(text));
    const wantsMore = bytes.length === 0 || output.push(bytes);
    if (phase === "exited") lateBytes += bytes.length;
    else if (!wantsMore) pty.pause();
    if (lateBytes > LAST_OUTPUT_BYTES) endOutput();
  });

  function endOutput(): void {
    if (!isOutputOpen) return;
    isOutputOpen = false;
    data.dispose();
    output.push(null);
    // ConPTY does not close while its output is unread.
    pty.resume();
  }

  // The console has closed. It has a code if the program has exited already, or could not be started.
  const closed = new Promise<number | undefined>((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)));

  async function untilExit(): Promise<Exit> {
    const code = (await Promise.race([internals.exitCode, closed])) ?? (await internals.exitCode);
    phase = "exited";
    // Take the rest without waiting for the reader, or a pause would pass for a silence.
    pty.resume();
    for (let wait = 0; wait < LAST_OUTPUT_WAITS && isOutputOpen; wait++) {
      const before = lateBytes;
      if (await settlesWithin(systemClock, LAST_OUTPUT_MS, closed)) break;
      // After a stall of the event loop, timers run before the output that arrived meanwhile is read.
      await setImmediate();
      if (lateBytes === before) break;
    }
    endOutput();
    internals.letGo();
    return { code, signal: null };
  }

  return {
    // The pid is 0 until ConPTY has connected, so it is read each time.
    get pid() {
      return pty.pid;
    },
    output,
    exit: untilExit(),
    async write(bytes) {
      if (phase === "running") pty.write(Buffer.from(bytes));
    },
    resize(cols, rows) {
      if (phase === "running") pty.resize(cols, rows);
    },
    kill() {
      if (phase !== "running" || pty.pid === 0) return;
      if (killTree(pty.pid, system)) phase = "killed";
    },
    isAlive: () => phase === "running",
    foreground: () => undefined,
    release() {
      if (!isOutputOpen) return;
      endOutput();
      if (phase === "exited") return;
      phase = "killed";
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

import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { isMainThread } from "node:worker_threads";
import { SHORT_KILL_GRACE_MS } from "@pstdio/contract";
import { withDescriptorsHidden } from "./descriptors.ts";
import { loadKoffi, loadLibc } from "./libc.ts";

// A worker thread runs no code when it is terminated, or when its process ends, but its sockets close. So a small shell,
// the guard, waits for that and then kills the worker's programs.

/** It runs in the background, so that it is not left as a zombie when its worker has gone. */
const SCRIPT = `(
  while read -r line <&3; do groups=$line; done
  for pid in $(od -An -td4 -N4 <&4); do
    case " $groups -0 " in *" -$pid "*) ;; *) groups="$groups -$pid" ;; esac
  done
  [ -n "$groups" ] || exit
  kill -s HUP -- $groups; kill -s CONT -- $groups
  sleep ${SHORT_KILL_GRACE_MS / 1000}
  kill -s KILL -- $groups
) &`;

const PID_BYTES = 4;
const MFD_CLOEXEC = 1;
const PROT_READ_WRITE = 3;
const MAP_SHARED = 1;

/**
 * Where `posix_spawn` is to put a new program's id. In a worker the guard can read it, because the worker may be
 * terminated during that call, before it can name the program.
 */
export interface PidSlot {
  pointer: unknown;
  read(): number;
  /** Called at the program's exit, after which its id may become another's. */
  forget(pid: number): void;
}

let guard: Socket | undefined;
let slot: PidSlot | undefined;

/** Names the process groups that must end with this thread, if it is a worker. */
export function guardGroups(leaders: number[]): void {
  if (isMainThread || process.platform === "win32") return;
  guard ??= startGuard();
  guard?.write(`${leaders.map((pid) => -pid).join(" ")}\n`);
}

export function pidSlot(): PidSlot {
  slot ??= isMainThread ? privateSlot() : sharedSlot();
  return slot;
}

function privateSlot(): PidSlot {
  const pointer = new Int32Array(1);
  return { pointer, read: () => pointer[0] as number, forget() {} };
}

function sharedSlot(): PidSlot {
  const [koffi, libc] = [loadKoffi(), loadLibc()];
  const file = libc.func("int memfd_create(const char *, int)")("pstdio-guard", MFD_CLOEXEC);
  try {
    if (libc.func("int ftruncate(int, long)")(file, PID_BYTES) === 0) guard = startGuard(file);
    if (!guard) throw new Error("Could not start the guard of this worker's programs: out of files or processes");
    const mmap = libc.func("void *mmap(void *, size_t, int, int, int, long)");
    const pointer = mmap(null, PID_BYTES, PROT_READ_WRITE, MAP_SHARED, file, 0);
    const read = (): number => koffi.decode(pointer, "int");
    return { pointer, read, forget: (pid) => void (read() === pid && koffi.encode(pointer, "int", 0)) };
  } finally {
    libc.func("int close(int)")(file);
  }
}

/** If the guard cannot start, or dies, the next change of the groups tries again. */
function startGuard(slotFile?: number): Socket | undefined {
  const forget = (): void => {
    guard = undefined;
  };
  const shell = withDescriptorsHidden(() =>
    spawn("/bin/sh", ["-c", SCRIPT, "pstdio-guard"], {
      cwd: "/",
      env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
      detached: true,
      stdio: ["ignore", "ignore", "ignore", "pipe", slotFile ?? "ignore"],
    }),
  ).on("error", forget);
  return shell.pid === undefined ? undefined : (shell.stdio[3] as Socket).on("error", forget).unref();
}

import { closeSync, constants } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { loadKoffi, loadLibc } from "./libc.ts";
import type { NativePty } from "./node-pty.ts";
import type { Launch } from "./platform.ts";

// node-pty starts a program with `fork`, which copies the host's page tables, and it waits for each exit in a thread of
// its own. Both make a start slower the more sessions a host holds. `posix_spawn` copies nothing, and the event loop
// can watch a pidfd for the exit.

/** The same on every processor. */
const SYS_PIDFD_OPEN = 434;
const POSIX_SPAWN = { SETSIGDEF: 0x4, SETSIGMASK: 0x8, SETSID: 0x80 };
/** The modes that node-pty adds to the kernel's defaults, by their offset in `struct termios`. */
const ADDED_MODES = [
  // BRKINT, IXANY, IMAXBEL and IUTF8
  { at: 0, flags: 0x2 | 0x800 | 0x2000 | 0x4000 },
  // HUPCL
  { at: 8, flags: 0x400 },
];
/** More than any of the structures that libc fills in here. */
const STRUCT_BYTES = 512;
const FIRST_AFTER_STDIO = 3;

/**
 * Gives `native` a quicker `fork`, where the system has glibc 2.34 and Linux 5.3. Only the main thread of Node itself
 * gets it, because koffi's watch on a descriptor relies on that event loop.
 */
export function withPosixSpawn(native: NativePty): NativePty {
  const isNodesLoop = isMainThread && !process.versions.bun && !process.versions.electron;
  const calls = isNodesLoop ? spawnCalls() : undefined;
  if (!calls) return native;

  const fork: NativePty["fork"] = (launch, onExit) => {
    const { master, slave, pty: slavePath } = native.open(launch.cols, launch.rows);
    addModes(calls, slave);
    const pid = spawn(calls, launch, slavePath);
    closeSync(slave);
    if (pid !== undefined && watchExit(calls, pid, onExit)) return { pid, master, slavePath };
    closeSync(master);
    if (pid !== undefined) throw new Error("Could not watch for the program's exit: too many files are open");
    // Nothing ran. node-pty's way also runs a script that has no `#!` line, and shows any other failure on the screen.
    return native.fork(launch, onExit);
  };
  return { ...native, fork };
}

type SpawnCalls = NonNullable<ReturnType<typeof spawnCalls>>;

function spawnCalls() {
  const libc = loadLibc();
  try {
    const syscall = libc.func("long syscall(long, ...)");
    const openPidfd = (pid: number): number => syscall(SYS_PIDFD_OPEN, "int", pid, "int", 0);
    closeSync(openPidfd(process.pid));
    return {
      openPidfd,
      eventLoop: loadKoffi().node,
      spawn: libc.func("int posix_spawn(_Out_ int *, const char *, void *, void *, const char **, const char **)"),
      initActions: libc.func("int posix_spawn_file_actions_init(void *)"),
      destroyActions: libc.func("int posix_spawn_file_actions_destroy(void *)"),
      addOpen: libc.func("int posix_spawn_file_actions_addopen(void *, int, const char *, int, int)"),
      addDup2: libc.func("int posix_spawn_file_actions_adddup2(void *, int, int)"),
      addChdir: libc.func("int posix_spawn_file_actions_addchdir_np(void *, const char *)"),
      addCloseFrom: libc.func("int posix_spawn_file_actions_addclosefrom_np(void *, int)"),
      initAttributes: libc.func("int posix_spawnattr_init(void *)"),
      setFlags: libc.func("int posix_spawnattr_setflags(void *, short)"),
      setDefaultSignals: libc.func("int posix_spawnattr_setsigdefault(void *, void *)"),
      tcgetattr: libc.func("int tcgetattr(int, void *)"),
      tcsetattr: libc.func("int tcsetattr(int, int, void *)"),
      waitpid: libc.func("int waitpid(int, _Out_ int *, int)"),
    };
  } catch {
    return undefined;
  }
}

function addModes(calls: SpawnCalls, slave: number): void {
  const termios = Buffer.alloc(STRUCT_BYTES);
  calls.tcgetattr(slave, termios);
  for (const { at, flags } of ADDED_MODES) termios.writeUInt32LE(termios.readUInt32LE(at) | flags, at);
  calls.tcsetattr(slave, 0, termios);
}

/** Starts the program in a new session, with default signal handling and no descriptor but its terminal. */
function spawn(calls: SpawnCalls, { file, word, args, env, cwd }: Launch, slavePath: string): number | undefined {
  const [actions, attributes] = [Buffer.alloc(STRUCT_BYTES), Buffer.alloc(STRUCT_BYTES)];
  calls.initAttributes(attributes);
  calls.setFlags(attributes, POSIX_SPAWN.SETSID | POSIX_SPAWN.SETSIGDEF | POSIX_SPAWN.SETSIGMASK);
  calls.setDefaultSignals(attributes, Buffer.alloc(STRUCT_BYTES, 0xff));
  calls.initActions(actions);
  // The first terminal that a session's leader opens becomes its controlling terminal.
  calls.addOpen(actions, 0, slavePath, constants.O_RDWR, 0);
  calls.addDup2(actions, 0, 1);
  calls.addDup2(actions, 0, 2);
  calls.addCloseFrom(actions, FIRST_AFTER_STDIO);
  calls.addChdir(actions, cwd);

  const pid: [number] = [0];
  const pairs = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const errno = calls.spawn(pid, file, actions, attributes, [word, ...args, null], [...pairs, null]);
  calls.destroyActions(actions);
  return errno === 0 ? pid[0] : undefined;
}

/** Says whether the watch has begun. If it cannot, the program is killed, since nobody would hear of its exit. */
function watchExit(calls: SpawnCalls, pid: number, onExit: (code: number, signal: number) => void): boolean {
  const status: [number] = [0];
  const pidfd = calls.openPidfd(pid);
  if (pidfd === -1) {
    process.kill(pid, "SIGKILL");
    calls.waitpid(pid, status, 0);
    return false;
  }
  const watch = calls.eventLoop.poll(pidfd, { readable: true }, () => {
    watch.close();
    closeSync(pidfd);
    // Node runs no promise's handlers after koffi's callback, so the rest is done in a task of Node's own.
    setImmediate(() => {
      calls.waitpid(pid, status, 0);
      onExit((status[0] >> 8) & 0xff, status[0] & 0x7f);
    });
  });
  return true;
}

import { constants } from "node:fs";
import { constants as os } from "node:os";
import { getSystemErrorMap } from "node:util";
import type { Exit } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { type Starter, tooLong } from "./child.ts";
import { exitWatcher } from "./child-exits.ts";
import { FIRST_AFTER_STDIO } from "./descriptors.ts";
import { loadKoffi, loadLibc, O_CLOEXEC } from "./libc.ts";
import type { Launch } from "./platform.ts";
import { firstBytes } from "./script-header.ts";
import { pidSlot } from "./worker-guard.ts";

// node-pty starts a program with `fork`, which copies the host's page tables, and it waits for each exit in a thread of
// its own, which aborts the process if the host's worker ends first. Its terminals can also be inherited for a moment.
// `posix_spawn` has none of these faults.

const POSIX_SPAWN = { SETSIGDEF: 0x4, SETSIGMASK: 0x8, SETSID: 0x80 };
/** The modes that node-pty adds to the kernel's defaults, by their offset in `struct termios`. */
const ADDED_MODES = [
  // BRKINT, IXANY, IMAXBEL and IUTF8
  { at: 0, flags: 0x2 | 0x800 | 0x2000 | 0x4000 },
  // HUPCL
  { at: 8, flags: 0x400 },
];
const TIOCSWINSZ = 0x5414;
/** More than any of the structures that libc fills in here. */
const STRUCT_BYTES = 512;

/** The errors that blame the request. Any other means that the system is short of something. */
const CAUSES = new Map([
  [os.errno.ENOENT, "the interpreter or loader that it names does not exist"],
  [os.errno.ENOTDIR, "the interpreter or loader that it names does not exist"],
  [os.errno.EACCES, "it, or the interpreter that it names, may not be run"],
  [os.errno.ENOEXEC, "it is not a program for this system"],
  [os.errno.ELOOP, "its interpreters name each other without end"],
]);

/** What a program's standard descriptor is: a file to open, or a copy of another descriptor. */
type Stdio = readonly (string | number)[];

/** Starts programs with `posix_spawn`. It is `undefined` where libc lacks the calls: musl, and glibc before 2.34. */
export function posixSpawnStarter(): Starter | undefined {
  const calls = spawnCalls();
  if (!calls) return undefined;
  const watch = exitWatcher();
  const exitOf = (pid: number): Promise<Exit> => watch(pid).finally(() => pidSlot().forget(pid));
  const resize: Starter["resize"] = (master, cols, rows) =>
    void calls.ioctl(master, TIOCSWINSZ, "void *", Uint16Array.of(rows, cols, 0, 0));

  return {
    resize,
    onTerminal(launch) {
      const { master, slavePath } = openTerminal(calls);
      try {
        resize(master, launch.cols, launch.rows);
        // The first terminal that a session's leader opens becomes its controlling terminal.
        const pid = start(calls, launch, [slavePath, 0, 0]);
        return { pid, exit: exitOf(pid), master, slavePath };
      } catch (error) {
        calls.close(master);
        throw error;
      }
    },
    async onPipes(launch, [stdin, stdout, stderr]) {
      const pid = start(calls, launch, [stdin === "ignore" ? "/dev/null" : stdin, stdout, stderr]);
      return { pid, exit: exitOf(pid) };
    },
  };
}

type SpawnCalls = NonNullable<ReturnType<typeof spawnCalls>>;

function spawnCalls() {
  const libc = loadLibc();
  try {
    return {
      spawn: libc.func("int posix_spawn(void *, const char *, void *, void *, const char **, const char **)"),
      initActions: libc.func("int posix_spawn_file_actions_init(void *)"),
      destroyActions: libc.func("int posix_spawn_file_actions_destroy(void *)"),
      addOpen: libc.func("int posix_spawn_file_actions_addopen(void *, int, const char *, int, int)"),
      addDup2: libc.func("int posix_spawn_file_actions_adddup2(void *, int, int)"),
      addChdir: libc.func("int posix_spawn_file_actions_addchdir_np(void *, const char *)"),
      addCloseFrom: libc.func("int posix_spawn_file_actions_addclosefrom_np(void *, int)"),
      initAttributes: libc.func("int posix_spawnattr_init(void *)"),
      setFlags: libc.func("int posix_spawnattr_setflags(void *, short)"),
      setDefaultSignals: libc.func("int posix_spawnattr_setsigdefault(void *, void *)"),
      openMaster: libc.func("int posix_openpt(int)"),
      unlockSlave: libc.func("int unlockpt(int)"),
      slaveName: libc.func("int ptsname_r(int, void *, size_t)"),
      tcgetattr: libc.func("int tcgetattr(int, void *)"),
      tcsetattr: libc.func("int tcsetattr(int, int, void *)"),
      ioctl: libc.func("int ioctl(int, unsigned long, ...)"),
      close: libc.func("int close(int)"),
    };
  } catch {
    return undefined;
  }
}

/** The terminal is close-on-exec from its first moment, since another thread may start a program at any time. */
function openTerminal(calls: SpawnCalls): { master: number; slavePath: string } {
  const master = calls.openMaster(constants.O_RDWR | constants.O_NOCTTY | constants.O_NONBLOCK | O_CLOEXEC);
  if (master === -1) throw systemError("Could not open a terminal", loadKoffi().errno());
  const [name, termios] = [Buffer.alloc(STRUCT_BYTES), Buffer.alloc(STRUCT_BYTES)];
  calls.unlockSlave(master);
  calls.slaveName(master, name, name.length);
  calls.tcgetattr(master, termios);
  for (const { at, flags } of ADDED_MODES) termios.writeUInt32LE(termios.readUInt32LE(at) | flags, at);
  calls.tcsetattr(master, 0, termios);
  return { master, slavePath: name.toString("utf8", 0, name.indexOf(0)) };
}

/** Gives the id of the running program, or throws the reason why nothing ran. */
function start(calls: SpawnCalls, launch: Launch, stdio: Stdio): number {
  const { file, word, args } = launch;
  let { pid, errno } = spawn(calls, launch, stdio);
  // As in a shell, a text file with no `#!` line is a script for `sh`.
  if (errno === os.errno.ENOEXEC && !firstBytes(file).includes("\0"))
    ({ pid, errno } = spawn(calls, { ...launch, file: "/bin/sh", word: "/bin/sh", args: [file, ...args] }, stdio));
  if (errno === 0) return pid;
  if (errno === os.errno.E2BIG) throw tooLong(word);
  const [failure, cause] = [`Cannot run ${JSON.stringify(word)}`, CAUSES.get(errno)];
  throw cause ? new RpcError("invalid", `${failure}: ${cause}`) : systemError(failure, errno);
}

/** Starts the program in a new session, with default signal handling and no descriptor but those of `stdio`. */
function spawn(calls: SpawnCalls, launch: Launch, stdio: Stdio): { pid: number; errno: number } {
  const { file, word, args, env, cwd } = launch;
  const slot = pidSlot();
  const [actions, attributes] = [Buffer.alloc(STRUCT_BYTES), Buffer.alloc(STRUCT_BYTES)];
  calls.initAttributes(attributes);
  calls.setFlags(attributes, POSIX_SPAWN.SETSID | POSIX_SPAWN.SETSIGDEF | POSIX_SPAWN.SETSIGMASK);
  calls.setDefaultSignals(attributes, Buffer.alloc(STRUCT_BYTES, 0xff));
  calls.initActions(actions);
  for (const [fd, source] of stdio.entries()) {
    if (typeof source === "string") calls.addOpen(actions, fd, source, constants.O_RDWR, 0);
    else calls.addDup2(actions, source, fd);
  }
  calls.addCloseFrom(actions, FIRST_AFTER_STDIO);
  calls.addChdir(actions, cwd);

  const pairs = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const errno = calls.spawn(slot.pointer, file, actions, attributes, [word, ...args, null], [...pairs, null]);
  calls.destroyActions(actions);
  return { pid: slot.read(), errno };
}

function systemError(failure: string, errno: number): Error {
  const [code, meaning] = getSystemErrorMap().get(-errno) ?? [`error ${errno}`, "the system refused"];
  return Object.assign(new Error(`${failure}: ${meaning} (${code})`), { code });
}

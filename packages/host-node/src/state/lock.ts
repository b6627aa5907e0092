import { closeSync, constants, openSync } from "node:fs";
import { loadLibc } from "../platform/libc.ts";

/**
 * A lock on a file, which is also released when the process ends. Children do not inherit it, because Node opens every
 * file close-on-exec.
 */
export interface Lock {
  release(): void;
}

interface Locks {
  tryLock(path: string): Lock | undefined;
  isLocked(path: string): boolean;
}

const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_NB = 4;
const LOCK_UN = 8;

/** libuv's flag for opening a file on Windows with no sharing. */
const UV_FS_O_EXLOCK = 0x1000_0000;

let locks: Locks | undefined;
let nativeFlock: typeof flock | undefined;

/** Creates the file if necessary, and locks it. Returns `undefined` if it is already locked. */
export function tryLock(path: string): Lock | undefined {
  return currentLocks().tryLock(path);
}

/**
 * Probes with a shared lock, so that two probes never mistake each other for the writer. It throws if the file is
 * missing.
 */
export function isLocked(path: string): boolean {
  return currentLocks().isLocked(path);
}

/** Locks a Unix file that is already open. Returns `undefined` if it is already locked. The caller closes the file. */
export function tryLockDescriptor(fd: number): Lock | undefined {
  if (flock(fd, LOCK_EX | LOCK_NB) === -1) return undefined;
  // Closing is not enough while a child that has forked, but not yet started its program, shares the descriptor.
  return { release: () => void flock(fd, LOCK_UN) };
}

function flock(fd: number, operation: number): number {
  nativeFlock ??= loadLibc().func("int flock(int, int)");
  return nativeFlock(fd, operation);
}

function currentLocks(): Locks {
  locks ??= process.platform === "win32" ? exclusiveOpens() : flocks();
  return locks;
}

function flocks(): Locks {
  return {
    tryLock(path) {
      const fd = openSync(path, "a", 0o600);
      const lock = tryLockDescriptor(fd);
      if (!lock) return void closeSync(fd);
      return {
        release() {
          lock.release();
          closeSync(fd);
        },
      };
    },
    isLocked(path) {
      const fd = openSync(path, "r");
      const isRefused = flock(fd, LOCK_SH | LOCK_NB) === -1;
      closeSync(fd);
      return isRefused;
    },
  };
}

function exclusiveOpens(): Locks {
  function open(path: string, flags: number): Lock | undefined {
    try {
      const fd = openSync(path, flags);
      return { release: () => closeSync(fd) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EBUSY") return undefined;
      throw error;
    }
  }
  return {
    tryLock: (path) => open(path, constants.O_CREAT | constants.O_WRONLY | UV_FS_O_EXLOCK),
    isLocked(path) {
      const shared = open(path, constants.O_RDONLY);
      shared?.release();
      return !shared;
    },
  };
}

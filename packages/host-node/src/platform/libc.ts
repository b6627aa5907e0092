import { constants } from "node:fs";
import type { LibraryHandle } from "koffi";
import { ownRequire } from "../scripts.ts";

/** The calls that Linux and macOS share. Those that give an id give -1 when they fail. */
export interface PosixCalls {
  closeOnExec(fd: number): void;
  /** Closes a descriptor that native code opened. In a worker, `closeSync` would warn that Node does not know it. */
  close(fd: number): void;
  /** Makes a pipe whose ends no program inherits unasked. */
  pipe(): [readEnd: number, writeEnd: number];
  /** Node would do this by itself for the descriptors that it uses, and Bun does not. */
  setBlocking(fd: number, blocks: boolean): void;
  getsid(pid: number): number;
  getpgid(pid: number): number;
  tcgetpgrp(fd: number): number;
  /** Signals a process, or the group `-target`, and says whether it was sent. Signal 0 only asks. */
  kill(target: number, signal: string | 0): boolean;
}

/** macOS's libproc, which stands in for `/proc`. */
export interface DarwinCalls {
  /** Fills `pids` and gives their count. With `null` it gives an estimate. */
  listAllPids(pids: Int32Array | null, byteLength: number): number;
  /** Fills `name` and gives its length, or 0. */
  processName(pid: number, name: Buffer, byteLength: number): number;
  /** The same for the path of its program. */
  processPath(pid: number, path: Buffer, byteLength: number): number;
}

export const F_GETFD = 1;
export const F_SETFD = 2;
const F_SETFL = 4;
export const FD_CLOEXEC = 1;
/** Linux's value. */
export const O_CLOEXEC = 0x8_0000;

export function loadKoffi(): typeof import("koffi") {
  return ownRequire()("koffi");
}

export function loadLibc(): LibraryHandle {
  // The process's own symbols, so the library's file name does not matter.
  return loadKoffi().load(null);
}

export function posixCalls(): PosixCalls {
  const libc = loadLibc();
  // Declared as variadic, since Apple silicon passes such arguments differently.
  const fcntl = libc.func("int fcntl(int, int, ...)");
  // macOS has no `pipe2`, so there another thread's child can inherit a pipe until its flag is set.
  const isLinux = process.platform === "linux";
  const pipe = libc.func(isLinux ? "int pipe2(_Out_ int *, int)" : "int pipe(_Out_ int *, int)");
  return {
    closeOnExec(fd) {
      if (fcntl(fd, F_SETFD, "int", FD_CLOEXEC) === -1)
        throw new Error("Could not hide the terminal from other programs");
    },
    close: libc.func("int close(int)"),
    pipe() {
      const ends: [number, number] = [-1, -1];
      if (pipe(ends, O_CLOEXEC) === -1) throw new Error("Could not make a pipe: too many files are open");
      if (!isLinux) for (const end of ends) fcntl(end, F_SETFD, "int", FD_CLOEXEC);
      return ends;
    },
    setBlocking: (fd, blocks) => void fcntl(fd, F_SETFL, "int", blocks ? 0 : constants.O_NONBLOCK),
    getsid: libc.func("int getsid(int)"),
    getpgid: libc.func("int getpgid(int)"),
    tcgetpgrp: libc.func("int tcgetpgrp(int)"),
    kill(target, signal) {
      try {
        return process.kill(target, signal);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === "ESRCH" || code === "EPERM") return false;
        throw error;
      }
    },
  };
}

export function darwinCalls(): DarwinCalls {
  const libc = loadLibc();
  return {
    listAllPids: libc.func("int proc_listallpids(void *, int)"),
    processName: libc.func("int proc_name(int, void *, uint32_t)"),
    processPath: libc.func("int proc_pidpath(int, void *, uint32_t)"),
  };
}

import { constants } from "node:os";
import { getSystemErrorName } from "node:util";
import { loadKoffi, loadLibc } from "./libc.ts";

/** What a file is, whatever path it was opened by. */
export interface FileIdentity {
  /** The number of the device that the file stands for, or 0 if it is not a character device. */
  device: number;
  /** Each container numbers its terminals from zero, in a file system of its own. */
  fileSystem: number;
}

/** What an inspection asks of Linux that `/proc` does not tell. */
export interface LinuxCalls {
  /** Follows links, and throws as `statSync` does. Unlike that, it never waits for a network file system's server. */
  identify(path: string): FileIdentity;
  /** The time on the clock that processes' start times are on. A container's `/proc/uptime` may be on another. */
  msSinceBoot(): number;
  /** Whether any process at all is asleep in a `read` of a terminal. `slave` must be open with `O_NONBLOCK`. */
  hasBlockedReader(slave: number): boolean;
}

/** `statx` is called by its number, because musl has a function for it only since 1.2.5. */
const STATX = process.arch === "x64" ? 332 : 291;
/** Positions in `struct statx`, which is the same on every processor. */
const STATX_AT = { mode: 28, device: 128, fileSystem: 136, end: 256 };
const STATX_TYPE = 0x1;
const AT_FDCWD = -100;
const AT_STATX_DONT_SYNC = 0x4000;
const S_IFMT = 0o170000;
const S_IFCHR = 0o020000;
const CLOCK_BOOTTIME = 7;

/** Packs a device's two numbers into one, as a process's `stat` file does. */
export function deviceNumber(major: number, minor: number): number {
  return (minor & 0xff) | (major << 8) | ((minor & ~0xff) << 12);
}

export function linuxCalls(): LinuxCalls {
  const { errno } = loadKoffi();
  const libc = loadLibc();
  const syscall = libc.func("long syscall(long, long, const char *, long, long, void *)");
  const clockGettime = libc.func("int clock_gettime(int, void *)");
  const read = libc.func("long read(int, void *, size_t)");
  const statx = Buffer.alloc(STATX_AT.end);
  const time = new BigInt64Array(2);
  const deviceAt = (at: number): number => deviceNumber(statx.readUInt32LE(at), statx.readUInt32LE(at + 4));

  return {
    identify(path) {
      if (syscall(STATX, AT_FDCWD, path, AT_STATX_DONT_SYNC, STATX_TYPE, statx) !== 0) {
        const code = getSystemErrorName(-errno());
        throw Object.assign(new Error(`${code}: could not identify ${path}`), { code });
      }
      const isDevice = (statx.readUInt16LE(STATX_AT.mode) & S_IFMT) === S_IFCHR;
      return { device: isDevice ? deviceAt(STATX_AT.device) : 0, fileSystem: deviceAt(STATX_AT.fileSystem) };
    },
    msSinceBoot() {
      clockGettime(CLOCK_BOOTTIME, time);
      return Number(time[0]) * 1000 + Number(time[1]) / 1e6;
    },
    // A terminal admits one reader at a time. So a read of no bytes takes nothing, and fails only if another is inside.
    hasBlockedReader: (slave) => read(slave, null, 0) === -1 && errno() === constants.errno.EAGAIN,
  };
}

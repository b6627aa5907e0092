import { closeSync, openSync, readSync } from "node:fs";
import { readProcFile, statOf } from "./linux-proc.ts";

/**
 * What a thread is doing. A `"parked"` one sleeps until another thread wakes it, as those of an idle pool do. An
 * `"other"` one is in a call that cannot be a read of the terminal, and an `"unknown"` one in a call that might be.
 */
export type Wait =
  | { kind: "running" | "parked" | "other" | "unknown" }
  | { kind: "descriptors"; readable: number[]; watchesOutput: boolean; hasTimeout: boolean }
  | { kind: "event loop"; readable: number[] };

type Call = "read" | "select" | "poll" | "ppoll" | "epoll" | "futex" | "sigwait" | "restart" | "other";

/** System call numbers. Those with the same arguments share a name: `readv` is `read`, `pselect6` is `select`. */
export type SystemCalls = Partial<Record<Call, number[]>>;

/** `other` holds the calls that sleep, write, wait for a child, a signal or a lock, start a program, or use a socket. */
// biome-ignore format: a table reads better than a column
export const SYSTEM_CALLS: Partial<Record<NodeJS.Architecture, SystemCalls>> = {
  x64: {
    read: [0, 19], select: [23, 270], poll: [7], ppoll: [271], epoll: [232, 281, 441], futex: [202], sigwait: [128], restart: [219],
    other: [1, 2, 16, 17, 20, 34, 35, 42, 43, 44, 45, 46, 47, 56, 57, 58, 59, 60, 61, 65, 69, 70, 72, 73, 74, 75, 130, 162, 208, 220, 230, 231, 242, 243, 247, 257, 288, 299, 307, 435],
  },
  arm64: {
    read: [63, 65], select: [72], ppoll: [73], epoll: [22, 441], futex: [98], sigwait: [137], restart: [128],
    other: [4, 25, 29, 32, 56, 64, 66, 67, 81, 82, 83, 93, 94, 95, 101, 115, 133, 182, 183, 188, 189, 192, 193, 202, 203, 206, 207, 211, 212, 220, 221, 242, 243, 260, 269, 435],
  },
};

/** The operation codes of futex's waits, which it takes as its second argument. */
const FUTEX_WAITS = new Set([0n, 9n, 128n, 137n, 265n, 393n]);
/** No program has memory mapped below this, so a smaller argument is not a pointer. */
const LOWEST_ADDRESS = 4096n;

/** The most descriptors read from a program's memory, so that a probe stays cheap. */
const MAX_DESCRIPTORS = 4096;
const POLL_ENTRY_BYTES = 8;
const POLLIN = 1;
const POLLOUT = 4;

/** Reads a thread's folder in `/proc`. It throws if the thread has gone or is not ours to inspect. */
export function threadWait(folder: string, calls: SystemCalls): Wait {
  const text = readProcFile(`${folder}/syscall`);
  const [number, ...words] = text.trim().split(" ", 6);
  // -1 is a thread held up outside any call, as by a page fault.
  if (number === "running" || number === "-1") return { kind: "running" };
  const [first = 0n, second = 0n, third = 0n, fourth = 0n, fifth = 0n] = words.map(BigInt);
  const named = callNamed(Number(number), calls);
  const call = named === "restart" ? restartedCall(first, second) : named;
  switch (call) {
    case "read":
      return { kind: "descriptors", readable: [int(first)], watchesOutput: false, hasTimeout: false };
    case "select":
      return {
        kind: "descriptors",
        readable: selectSet(folder, second, int(first)),
        watchesOutput: selectSet(folder, third, int(first)).length > 0,
        hasTimeout: fifth !== 0n,
      };
    case "poll":
    case "ppoll": {
      const entries = pollEntries(folder, first, int(second));
      return {
        kind: "descriptors",
        readable: entries.filter(({ events }) => events & POLLIN).map(({ fd }) => fd),
        watchesOutput: entries.some(({ events }) => events & POLLOUT),
        hasTimeout: call === "poll" ? int(third) >= 0 : third !== 0n,
      };
    }
    case "epoll":
      return { kind: "event loop", readable: epollSet(folder, int(first)) };
    case "futex":
      return { kind: fourth === 0n ? "parked" : "other" };
    // libc keeps such a thread for timers, as in vim.
    case "sigwait":
      return { kind: third === 0n ? "parked" : "other" };
    case undefined: {
      // A reader sleeps in a way that a signal can end, and stays there. Any call may stop for a moment, as on a lock.
      const isAsleep = statOf(folder).status === "S" && readProcFile(`${folder}/syscall`) === text;
      return { kind: isAsleep ? "unknown" : "running" };
    }
    default:
      return { kind: call };
  }
}

export function callNamed(number: number, calls: SystemCalls): Call | undefined {
  return (Object.keys(calls) as Call[]).find((call) => calls[call]?.includes(number));
}

/**
 * A `poll`, a sleep or a futex wait that was stopped and continued goes on as `restart_syscall`. The kernel does not
 * say which it was, but the registers keep its arguments, and only those of `poll` are an array and a small count.
 */
function restartedCall(first: bigint, second: bigint): "poll" | "other" {
  return first >= LOWEST_ADDRESS && second <= MAX_DESCRIPTORS && !FUTEX_WAITS.has(second) ? "poll" : "other";
}

function int(register: bigint): number {
  return Number(BigInt.asIntN(32, register));
}

function selectSet(folder: string, address: bigint, count: number): number[] {
  if (address === 0n) return [];
  const length = Math.min(count, MAX_DESCRIPTORS);
  const bits = readMemory(folder, address, Math.ceil(length / 8));
  return Array.from({ length }, (_, fd) => fd).filter((fd) => bits.readUInt8(fd >> 3) & (1 << (fd & 7)));
}

function pollEntries(folder: string, address: bigint, count: number): { fd: number; events: number }[] {
  const length = Math.min(count, MAX_DESCRIPTORS);
  const memory = readMemory(folder, address, length * POLL_ENTRY_BYTES);
  return Array.from({ length }, (_, index) => ({
    fd: memory.readInt32LE(index * POLL_ENTRY_BYTES),
    events: memory.readInt16LE(index * POLL_ENTRY_BYTES + 4),
  })).filter(({ fd }) => fd >= 0);
}

function epollSet(folder: string, epoll: number): number[] {
  const entries = readProcFile(`${folder}/fdinfo/${epoll}`).matchAll(/^tfd:\s*(\d+) events:\s*(\w+)/gm);
  return [...entries].filter(([, , events = "0"]) => Number.parseInt(events, 16) & POLLIN).map(([, fd]) => Number(fd));
}

function readMemory(folder: string, address: bigint, length: number): Buffer {
  // This comes from Node's pool, which is far cheaper than a buffer of its own.
  const bytes = Buffer.allocUnsafe(length).fill(0);
  if (length === 0) return bytes;
  const memory = openSync(`${folder}/mem`, "r");
  try {
    readSync(memory, bytes, 0, length, address);
    return bytes;
  } finally {
    closeSync(memory);
  }
}

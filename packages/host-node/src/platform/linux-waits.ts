import { closeSync, openSync, readFileSync, readSync } from "node:fs";

/** What a thread is doing. A `"parked"` one sleeps until another thread wakes it, as those of an idle pool do. */
export type Wait =
  | { kind: "running" | "parked" | "other" }
  | { kind: "descriptors"; readable: number[]; watchesOutput: boolean; hasTimeout: boolean }
  | { kind: "event loop"; readable: number[] };

type Call = "read" | "select" | "poll" | "ppoll" | "epoll" | "futex" | "sigwait";

/** System calls by number. Those with the same arguments share a name: `readv` is `read`, `pselect6` is `select`. */
// biome-ignore format: one line for each processor
export const SYSTEM_CALLS: Partial<Record<NodeJS.Architecture, Record<number, Call>>> = {
  x64: { 0: "read", 19: "read", 23: "select", 270: "select", 7: "poll", 271: "ppoll", 232: "epoll", 281: "epoll", 441: "epoll", 202: "futex", 128: "sigwait" },
  arm64: { 63: "read", 65: "read", 72: "select", 73: "ppoll", 22: "epoll", 441: "epoll", 98: "futex", 137: "sigwait" },
};

/** The most descriptors read from a program's memory, so that a look stays cheap. */
const MAX_DESCRIPTORS = 4096;
const POLL_ENTRY_BYTES = 8;
const POLLIN = 1;
const POLLOUT = 4;

/** Reads a thread's folder in `/proc`. It throws if the thread has gone or is not ours to inspect. */
export function threadWait(folder: string, calls: Record<number, Call>): Wait {
  const [number, ...words] = readFileSync(`${folder}/syscall`, "latin1").trim().split(" ");
  // -1 is a thread held up outside any call, as by a page fault.
  if (number === "running" || number === "-1") return { kind: "running" };
  const [first = 0n, second = 0n, third = 0n, fourth = 0n, fifth = 0n] = words.map(BigInt);
  const call = calls[Number(number)];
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
    default:
      return { kind: "other" };
  }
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
  const entries = readFileSync(`${folder}/fdinfo/${epoll}`, "latin1").matchAll(/^tfd:\s*(\d+) events:\s*(\w+)/gm);
  return [...entries].filter(([, , events = "0"]) => Number.parseInt(events, 16) & POLLIN).map(([, fd]) => Number(fd));
}

function readMemory(folder: string, address: bigint, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  if (length === 0) return bytes;
  const memory = openSync(`${folder}/mem`, "r");
  try {
    readSync(memory, bytes, 0, length, address);
    return bytes;
  } finally {
    closeSync(memory);
  }
}

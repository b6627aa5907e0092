import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Inspection } from "@pstdio/contract";
import { SYSTEM_CALLS, threadWait, type Wait } from "./linux-waits.ts";

/** Looks at the processes of `group`, which descend from `leader`, on the terminal whose device is at `path`. */
export type InspectGroup = (terminal: { leader: number; group: number; path: string }) => GroupState | undefined;

type GroupState = Omit<Inspection, "isCanonical">;
type Reading = Inspection["reading"];

/** Among the fields of `stat` that follow the name. It counts ticks since boot. */
const START_TIME = 19;
const TICK_MS = 10;

/** `undefined` on a processor whose system calls we have no numbers for. */
export function linuxInspection(proc = "/proc", arch = process.arch): InspectGroup | undefined {
  const calls = SYSTEM_CALLS[arch];
  if (!calls) return undefined;

  return ({ leader, group, path }) => {
    const readings = new Set<Reading>();
    const state: Omit<GroupState, "reading"> = { isRunning: false };
    // Going down from the leader costs the same however many processes the machine has.
    const family = new Map([[leader, { hasListeningAncestor: false }]]);
    for (const [pid, { hasListeningAncestor }] of family) {
      const folder = `${proc}/${pid}`;
      try {
        const stat = readFileSync(`${folder}/stat`, "latin1");
        const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        const [status = "", , itsGroup, session] = fields;
        if (Number(session) !== leader && !hasListeningAncestor) continue;
        const threads = readdirSync(`${folder}/task`).map((id) => `${folder}/task/${id}`);
        const children = threads.flatMap(childrenOf);
        // A stopped process still shows the call that it was in.
        const isAwake = !"TtZX".includes(status);
        let reading: Reading = "no";
        if (isAwake && Number(itsGroup) === group) {
          const waits = threads.map((thread) => threadWait(thread, calls));
          state.isRunning ||= waits.some(({ kind }) => kind === "running");
          reading = processReading(waits, folder, path);
          readings.add(reading);
          if (reading === "blocked") state.hasTimeout ||= waits.some((wait) => "hasTimeout" in wait && wait.hasTimeout);
        }
        if (hasListeningAncestor && reading === "no") {
          // One that is exiting is a zombie before its parent hears of it.
          const work = isAwake ? childWork(threadWait(folder, calls), children.length > 0) : "possible";
          const ageMs = { none: Infinity, sure: 0, possible: uptimeMs(proc) - Number(fields[START_TIME]) * TICK_MS }[
            work
          ];
          if (ageMs < (state.childAgeMs ?? Infinity)) state.childAgeMs = ageMs;
        }
        for (const child of children)
          family.set(child, { hasListeningAncestor: hasListeningAncestor || reading === "listening" });
      } catch (error) {
        const { code, path: file } = error as NodeJS.ErrnoException;
        // What changed under the look was at work. Any other failure, such as another user's process, hides the answer.
        const hasChanged = code === "ESRCH" || code === "EIO" || (code === "ENOENT" && !kernelLacks(proc, file));
        if (!hasChanged) return undefined;
        state.isRunning = true;
      }
    }
    if (readings.size === 0 && !state.isRunning) return undefined;
    // One that listens may be at work, whatever its neighbours do.
    return { reading: (["listening", "blocked"] as const).find((kind) => readings.has(kind)) ?? "no", ...state };
  };
}

/** By its main thread. A child in an event loop may be a server that is idle, or a job that awaits a timer. */
function childWork(wait: Wait, hasChildren: boolean): "none" | "possible" | "sure" {
  if (wait.kind === "running") return "sure";
  // One with children of its own is most likely waiting for them, and they speak for themselves.
  if (wait.kind === "other") return hasChildren ? "none" : "sure";
  return "possible";
}

function uptimeMs(proc: string): number {
  return Number.parseFloat(readFileSync(`${proc}/uptime`, "latin1")) * 1000;
}

function childrenOf(thread: string): number[] {
  return readFileSync(`${thread}/children`, "latin1").split(" ").filter(Boolean).map(Number);
}

/** A kernel can be built without these two files, and then the host's own process has none either. */
function kernelLacks(proc: string, file = ""): boolean {
  const name = /\/(children|syscall)$/.exec(file)?.[1];
  return name !== undefined && !readdirSync(`${proc}/thread-self`).includes(name);
}

function processReading(waits: Wait[], folder: string, terminal: string): Reading {
  const target = (fd: number | string): string => readlinkSync(`${folder}/fd/${fd}`);
  const isTerminal = (fd: number): boolean => [terminal, "/dev/tty"].includes(target(fd));
  // A pipe of which the process holds both ends is its own, and not one from a child at work.
  const isWakeUp = (fd: number): boolean => {
    const file = target(fd);
    if (/^anon_inode:\[(eventfd|signalfd)\]$/.test(file)) return true;
    return file.startsWith("pipe:") && readdirSync(`${folder}/fd`).filter((each) => target(each) === file).length > 1;
  };

  const reader = waits.find((wait) => "readable" in wait && wait.readable.some(isTerminal));
  if (!reader) return "no";
  if (reader.kind !== "descriptors" || reader.watchesOutput) return "listening";
  if (waits.some((wait) => wait !== reader && wait.kind !== "parked")) return "listening";
  const others = reader.readable.filter((fd) => !isTerminal(fd));
  return others.length === 0 || (!reader.hasTimeout && others.every(isWakeUp)) ? "blocked" : "listening";
}

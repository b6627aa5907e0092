import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Inspection } from "@pstdio/contract";
import { SYSTEM_CALLS, threadWait, type Wait } from "./linux-waits.ts";

/** Looks at the processes of `group`, which descend from `leader`, on the terminal whose device is at `path`. */
export type InspectGroup = (terminal: { leader: number; group: number; path: string }) => GroupState | undefined;

type GroupState = Omit<Inspection, "isCanonical">;
type Reading = Inspection["reading"];

/** `undefined` on a processor whose system calls we have no numbers for. */
export function linuxInspection(proc = "/proc", arch = process.arch): InspectGroup | undefined {
  const calls = SYSTEM_CALLS[arch];
  if (!calls) return undefined;

  return ({ leader, group, path }) => {
    const readings = new Set<Reading>();
    let isRunning = false;
    // Going down from the leader costs the same however many processes the machine has.
    const family = new Set([leader]);
    for (const pid of family) {
      const folder = `${proc}/${pid}`;
      try {
        const stat = readFileSync(`${folder}/stat`, "latin1");
        const [state = "", , itsGroup, session] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
        if (Number(session) !== leader) continue;
        const threads = readdirSync(`${folder}/task`).map((id) => `${folder}/task/${id}`);
        for (const child of threads.flatMap(childrenOf)) family.add(child);
        // A stopped process still shows the call that it was in.
        if (Number(itsGroup) !== group || "TtZX".includes(state)) continue;
        const waits = threads.map((thread) => threadWait(thread, calls));
        isRunning ||= waits.some(({ kind }) => kind === "running");
        readings.add(processReading(waits, folder, path));
      } catch (error) {
        const { code, path: file } = error as NodeJS.ErrnoException;
        // What changed under the look was at work. Any other failure, such as another user's process, hides the answer.
        const hasChanged = code === "ESRCH" || code === "EIO" || (code === "ENOENT" && !kernelLacks(proc, file));
        if (!hasChanged) return undefined;
        isRunning = true;
      }
    }
    if (readings.size === 0 && !isRunning) return undefined;
    // One that listens may be at work, whatever its neighbours do.
    return { reading: (["listening", "blocked"] as const).find((kind) => readings.has(kind)) ?? "no", isRunning };
  };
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

import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Inspection } from "@pstdio/contract";
import { callNamed, SYSTEM_CALLS, type SystemCalls, threadWait, type Wait } from "./linux-waits.ts";

/** Prepares to inspect the terminal whose device is at `path`, and whose processes descend from `leader`. */
export type InspectTerminal = (terminal: { leader: number; path: string }) => InspectGroup;

/** Looks at the process group that has the terminal. */
type InspectGroup = (group: number, isCanonical: boolean) => GroupState | undefined;
type GroupState = Omit<Inspection, "isCanonical">;
type Reading = Inspection["reading"];

/** Positions in `stat`, counted from the field after the name. The start time is in ticks since boot. */
const FIELD = { status: 0, group: 2, session: 3, terminal: 4, terminalsGroup: 5, startTime: 19 };
const TICK_MS = 10;
/**
 * Searching all of the machine's processes is slow, so the gap between searches doubles from `first` up to `longest`.
 */
const SEARCH_GAP_MS = { first: 20, longest: 30_000 };

/**
 * Returns `undefined` if the kernel does not show system calls, as under gVisor, or if their numbers are not known for
 * this processor.
 */
export function linuxInspection(proc = "/proc", arch = process.arch): InspectTerminal | undefined {
  const calls = SYSTEM_CALLS[arch];
  if (!calls || !isUnderstood(proc, calls)) return undefined;

  return ({ leader, path }) => {
    const outsideState = watchOutsideReader(proc, calls, path);
    return (group, isCanonical) => {
      const state = groupState(proc, calls, { leader, group, path });
      const mayHaveHandedOver = state?.reading === "no" && !state.isRunning && !isCanonical;
      return (mayHaveHandedOver && outsideState(group)) || state;
    };
  };
}

/**
 * Checks the table of system calls on this thread: while it reads its own `syscall` file, it must appear to be in
 * `read`. Under an emulator, the file shows the number that another processor uses.
 */
function isUnderstood(proc: string, calls: SystemCalls): boolean {
  try {
    childrenOf(`${proc}/thread-self`);
    return callNamed(Number.parseInt(readFileSync(`${proc}/thread-self/syscall`, "utf8"), 10), calls) === "read";
  } catch {
    return false;
  }
}

function groupState(
  proc: string,
  calls: SystemCalls,
  { leader, group, path }: { leader: number; group: number; path: string },
): GroupState | undefined {
  const readings = new Set<Reading | "unknown">();
  const state: Omit<GroupState, "reading"> = { isRunning: false };
  /**
   * Descendants of a listening reader suggest that it is at work. This records the age of the youngest on each
   * terminal, and the terminals on which one of them is itself waiting for input.
   */
  const children = { ageMs: new Map<string | undefined, number>(), awaited: new Set<string | undefined>() };
  // Walk down from the leader, which costs the same however many processes the machine has.
  const family = new Map<number, Reading>([[leader, "no"]]);
  for (const [pid, ancestorsReading] of family) {
    const folder = `${proc}/${pid}`;
    try {
      const stat = statOf(folder);
      const isInSession = Number(stat[FIELD.session]) === leader;
      const isInGroup = Number(stat[FIELD.group]) === group;
      let reading = ancestorsReading;
      if (ancestorsReading === "listening") {
        // The reader may be waiting for this process, unless it is a background job.
        if (isInSession && !isInGroup) continue;
        const ageMs = uptimeMs(proc) - Number(stat[FIELD.startTime]) * TICK_MS;
        const terminal = stat[FIELD.terminal];
        children.ageMs.set(terminal, Math.min(ageMs, children.ageMs.get(terminal) ?? Infinity));
        if (!isInSession && readsOwnTerminal(folder, stat, calls)) children.awaited.add(terminal);
      } else if (!isInSession) continue;

      const threads = threadsOf(folder);
      const status = stat[FIELD.status] ?? "";
      // A stopped process still shows the call that it was in.
      if (isInGroup && "Tt".includes(status)) readings.add("no");
      else if (isInGroup && !"ZX".includes(status) && ancestorsReading === "no") {
        const waits = threads.map((thread) => threadWait(thread, calls));
        state.isRunning ||= status === "D" || waits.some(({ kind }) => kind === "running");
        reading = processReading(waits, folder, path);
        readings.add(reading === "no" && waits.some(({ kind }) => kind === "unknown") ? "unknown" : reading);
        if (reading === "blocked") state.hasTimeout ||= waits.some((wait) => "hasTimeout" in wait && wait.hasTimeout);
      }
      // Nothing that its children do will wake a blocked reader.
      if (reading !== "blocked") for (const child of threads.flatMap(childrenOf)) family.set(child, reading);
    } catch (error) {
      // A process that changed or exited while it was being read counts as running. After any other failure, such as
      // with another user's process, the state is unknown.
      if (!["ESRCH", "EIO", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      state.isRunning = true;
    }
  }
  const ages = [...children.ageMs].filter(([terminal]) => !children.awaited.has(terminal)).map(([, ageMs]) => ageMs);
  if (ages.length > 0) state.childAgeMs = Math.min(...ages);
  // "listening" outranks "blocked", because a listening process may be at work whatever the others do.
  const reading = (["listening", "blocked"] as const).find((kind) => readings.has(kind));
  if (!reading && !state.isRunning && (readings.size === 0 || readings.has("unknown"))) return undefined;
  return { reading: reading ?? "no", ...state };
}

/**
 * A relay such as `sudo` or `script` gives its child another terminal. This tells whether the child is waiting for
 * input there, and so is not at work.
 */
function readsOwnTerminal(folder: string, stat: string[], calls: SystemCalls): boolean {
  if (stat[FIELD.group] !== stat[FIELD.terminalsGroup]) return false;
  const isTerminal = (fd: number): boolean => /^\/dev\/(?:tty$|pts\/)/.test(readlinkSync(`${folder}/fd/${fd}`));
  const waits = threadsOf(folder).map((thread) => threadWait(thread, calls));
  return waits.some((wait) => "readable" in wait && wait.readable.some(isTerminal));
}

/**
 * The clients of tmux and screen hand their terminal to a server, which reads it from outside their session. This finds
 * that server and inspects it.
 */
function watchOutsideReader(proc: string, calls: SystemCalls, path: string): (group: number) => GroupState | undefined {
  let search = { group: 0, gapMs: 0, nextAt: 0 };
  let server: string | undefined;
  return (group) => {
    if (search.group !== group) search = { group, gapMs: SEARCH_GAP_MS.first, nextAt: 0 };
    if (server && !holds(server, path)) server = undefined;
    if (!server && performance.now() >= search.nextAt) {
      const pids = readdirSync(proc).filter((name) => /^\d+$/.test(name) && Number(name) !== process.pid);
      server = pids.map((pid) => `${proc}/${pid}`).find((folder) => holds(folder, path));
      search = {
        group,
        gapMs: Math.min(2 * search.gapMs, SEARCH_GAP_MS.longest),
        nextAt: performance.now() + search.gapMs,
      };
    }
    if (!server) return undefined;
    try {
      const waits = threadsOf(server).map((thread) => threadWait(thread, calls));
      const isRunning = waits.some(({ kind }) => kind === "running");
      return { reading: processReading(waits, server, path) === "no" ? "no" : "listening", isRunning };
    } catch {
      return undefined;
    }
  };
}

/** Whether a process with no terminal of its own has this one open. */
function holds(folder: string, path: string): boolean {
  try {
    const isThisTerminal = (fd: string): boolean => readlinkSync(`${folder}/fd/${fd}`) === path;
    return statOf(folder)[FIELD.terminal] === "0" && readdirSync(`${folder}/fd`).some(isThisTerminal);
  } catch {
    return false;
  }
}

function statOf(folder: string): string[] {
  const stat = readFileSync(`${folder}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

function uptimeMs(proc: string): number {
  return Number.parseFloat(readFileSync(`${proc}/uptime`, "utf8")) * 1000;
}

function threadsOf(folder: string): string[] {
  return readdirSync(`${folder}/task`).map((id) => `${folder}/task/${id}`);
}

function childrenOf(thread: string): number[] {
  return readFileSync(`${thread}/children`, "utf8").split(" ").filter(Boolean).map(Number);
}

function processReading(waits: Wait[], folder: string, terminal: string): Reading {
  const target = (fd: number | string): string => readlinkSync(`${folder}/fd/${fd}`);
  const isTerminal = (fd: number): boolean => [terminal, "/dev/tty"].includes(target(fd));
  // If the process holds both ends of a pipe, it uses the pipe to wake itself, and is not waiting there for a child.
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

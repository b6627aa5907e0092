import { readdirSync, readlinkSync } from "node:fs";
import type { Inspection } from "@pstdio/contract";
import { deviceNumber, type FileIdentity, type LinuxCalls, linuxCalls } from "./linux-calls.ts";
import { childrenOf, type ProcessStat, readProcFile, statOf, threadsOf } from "./linux-proc.ts";
import { callNamed, SYSTEM_CALLS, type SystemCalls, threadWait, type Wait } from "./linux-waits.ts";

/** Prepares to inspect the terminal that the host has open as `slave`, and whose processes descend from `leader`. */
export type InspectTerminal = (terminal: { leader: number; slave: number }) => InspectGroup;

/** Inspects the process group that has the terminal. It leaves out whatever it cannot tell. */
type InspectGroup = (group: number, input: { isCanonical: boolean; hasUnreadInput: boolean }) => GroupState | undefined;
type GroupState = Partial<Omit<Inspection, "isCanonical">>;
type Reading = Inspection["reading"] | "unknown";

/** The means to inspect one terminal. */
interface Inspector extends LinuxCalls {
  proc: string;
  calls: SystemCalls;
  leader: number;
  isTerminal(file: FileIdentity): boolean;
}

/** What has been found so far among the processes that may be reading a terminal. */
interface Findings extends Omit<GroupState, "reading"> {
  readings: Set<Reading>;
  isRunning: boolean;
}

/** `/dev/tty`, which stands for the controlling terminal of the process that opened it. */
const OWN_TERMINAL = deviceNumber(5, 0);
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
  const linux = linuxCalls();
  if (!calls || !isUnderstood(proc, calls, linux)) return undefined;

  return ({ leader, slave }) => {
    let terminal: FileIdentity | undefined;
    const isTerminal = ({ device, fileSystem }: FileIdentity): boolean => {
      terminal ??= linux.identify(`${proc}/self/fd/${slave}`);
      return device === terminal.device && fileSystem === terminal.fileSystem;
    };
    const inspector = { ...linux, proc, calls, leader, isTerminal };
    const outsiders = watchOutsiders(inspector);

    return (group, { isCanonical, hasUnreadInput }) => {
      try {
        const state = groupState(inspector, group);
        if (state?.reading !== "no" || state.isRunning) return state;
        // The group may have left the terminal to another process, as gpg does to pinentry and tmux to its server.
        // With input unread, no reader is blocked, and asking could turn away one that has come for that input.
        if (!hasUnreadInput && linux.hasBlockedReader(slave)) return { ...state, reading: "listening" };
        return isCanonical ? state : outsidersState(inspector, outsiders(group));
      } catch {
        // Nothing is known after a failure that no process explains, such as the host running out of descriptors.
        return undefined;
      }
    };
  };
}

/**
 * Tries each kind of question on this thread. While it reads its own `syscall` file, it must appear to be in `read`.
 * Under an emulator, the file shows the number that another processor uses.
 */
function isUnderstood(proc: string, calls: SystemCalls, linux: LinuxCalls): boolean {
  try {
    childrenOf(`${proc}/thread-self`);
    linux.identify(proc);
    return callNamed(Number.parseInt(readProcFile(`${proc}/thread-self/syscall`), 10), calls) === "read";
  } catch {
    return false;
  }
}

function groupState(inspector: Inspector, group: number): GroupState | undefined {
  const { proc, calls, leader } = inspector;
  const found: Findings = { readings: new Set(), isRunning: false };
  const isTerminal = (file: FileIdentity): boolean => file.device === OWN_TERMINAL || inspector.isTerminal(file);
  /**
   * Descendants of a listening reader suggest that it is at work. This records when the youngest on each terminal
   * started, and the terminals on which one of them is itself waiting for input.
   */
  const children = { startTime: new Map<number, number>(), awaited: new Set<number>() };
  // Walk down from the leader, which costs the same however many processes the machine has.
  const family = new Map<number, "background" | "foreground" | "listening">([[leader, "background"]]);
  for (const [pid, parent] of family) {
    let threads: string[] | undefined;
    try {
      const stat = statOf(`${proc}/${pid}`);
      const isInSession = stat.session === leader;
      // `su -c` and sandboxes start a program in a session with no terminal, from which it can still read this one.
      const isForeground = isInSession ? stat.group === group : stat.terminal === 0 && parent === "foreground";
      // A listening reader may be waiting for any of its descendants, except for a background job.
      if (parent === "listening" ? isInSession && !isForeground : !isInSession && !isForeground) continue;

      threads = threadsOf(proc, pid, stat);
      let reading: Reading | undefined;
      if (parent === "listening") {
        children.startTime.set(stat.terminal, Math.max(stat.startTime, children.startTime.get(stat.terminal) ?? 0));
        if (!isInSession && readsOwnTerminal(inspector, threads, stat)) children.awaited.add(stat.terminal);
        reading = "listening";
      } else if (isForeground && "Tt".includes(stat.status)) {
        // A stopped process still shows the call that it was in.
        found.readings.add("no");
      } else if (isForeground && threads[0]) {
        const waits = threads.map((thread) => threadWait(thread, calls));
        found.isRunning ||= stat.status === "D" || waits.some(({ kind }) => kind === "running");
        reading = processReading(inspector, threads[0], waits, isTerminal);
        found.readings.add(reading);
        if (reading === "blocked") found.hasTimeout ||= waits.some((wait) => "hasTimeout" in wait && wait.hasTimeout);
      }
      // Nothing that its children do will wake a blocked reader.
      if (reading === "blocked") continue;
      const role = reading === "listening" ? reading : isForeground ? "foreground" : "background";
      for (const child of threads.flatMap(childrenOf)) family.set(child, role);
    } catch (error) {
      const { isHidden, isRunning } = explainFailure(error, pid, threads);
      // A listening reader may be waiting for this process, or passing input on to it.
      if (isHidden && parent === "listening") return undefined;
      found.readings.add(isHidden ? "unknown" : "no");
      found.isRunning ||= isRunning;
    }
  }
  const starts = [...children.startTime].filter(([terminal]) => !children.awaited.has(terminal)).map(([, at]) => at);
  if (starts.length > 0)
    found.childAgeMs = (Math.floor(inspector.msSinceBoot() / TICK_MS) - Math.max(...starts)) * TICK_MS;
  return conclude(found);
}

/**
 * One reader is enough to say that the terminal is read, but `"no"` needs every process to have been seen. `"listening"`
 * outranks `"blocked"`, because a listening process may be at work whatever the others do.
 */
function conclude({ readings, ...state }: Findings): GroupState | undefined {
  const reading = (["listening", "blocked", "unknown", "no"] as const).find((kind) => readings.has(kind));
  if (reading && reading !== "unknown") return { reading, ...state };
  return state.isRunning ? state : undefined;
}

/**
 * Tells why a process could not be read. One that changed or exited meanwhile counts as running. A hidden one is another
 * user's, or has privileges, or is not our descendant where Yama demands that. `threads` is absent if not even its
 * `stat` could be read. Any other failure is thrown again.
 */
function explainFailure(error: unknown, pid: number, threads?: string[]): { isHidden: boolean; isRunning: boolean } {
  const changed = { isHidden: false, isRunning: true };
  const { code = "" } = error as NodeJS.ErrnoException;
  const isRefused = ["EACCES", "EPERM"].includes(code);
  if (!isRefused && !["ESRCH", "EIO", "ENOENT"].includes(code)) throw error;
  // A `/proc` that is mounted with `hidepid` denies that a hidden process exists.
  if (!threads) return exists(pid) ? { isHidden: true, isRunning: false } : changed;
  if (!isRefused) return changed;
  try {
    const stats = threads.map(statOf);
    // The files of a thread that is exiting belong to root.
    if (stats.some(({ isExiting }) => isExiting)) return changed;
    return { isHidden: true, isRunning: stats.some(({ status }) => "RD".includes(status)) };
  } catch {
    return changed;
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/**
 * A relay such as `sudo` or `script` gives its child another terminal. This tells whether the child is waiting for
 * input there, and so is not at work.
 */
function readsOwnTerminal({ calls, identify }: Inspector, threads: string[], stat: ProcessStat): boolean {
  if (stat.group !== stat.terminalsGroup) return false;
  return threads.some((thread) => {
    const wait = threadWait(thread, calls);
    const isTerminal = (fd: number): boolean =>
      [stat.terminal, OWN_TERMINAL].includes(identify(`${thread}/fd/${fd}`).device);
    return "readable" in wait && wait.readable.some(isTerminal);
  });
}

/** Finds the processes that have no terminal of their own and have this one open, such as the server of tmux. */
function watchOutsiders(inspector: Inspector): (group: number) => number[] {
  let search = { group: 0, gapMs: 0, nextAt: 0 };
  let outsiders: number[] = [];
  const holds = (pid: number): boolean => holdsTerminal(inspector, pid);
  return (group) => {
    const held = outsiders.filter(holds);
    // Another may be about to take the place of one that has gone.
    if (search.group !== group || held.length < outsiders.length)
      search = { group, gapMs: SEARCH_GAP_MS.first, nextAt: 0 };
    outsiders = held;
    if (performance.now() >= search.nextAt) {
      const pids = readdirSync(inspector.proc).map(Number);
      outsiders = pids.filter((pid) => Number.isInteger(pid) && pid !== process.pid && holds(pid));
      search = {
        group,
        gapMs: Math.min(2 * search.gapMs, SEARCH_GAP_MS.longest),
        nextAt: performance.now() + search.gapMs,
      };
    }
    return outsiders;
  };
}

function holdsTerminal({ proc, identify, isTerminal }: Inspector, pid: number): boolean {
  const folder = `${proc}/${pid}`;
  // A descriptor that closes meanwhile must not hide those after it.
  const isHeld = (fd: string): boolean => succeeds(() => isTerminal(identify(`${folder}/fd/${fd}`)));
  return succeeds(() => statOf(folder).terminal === 0 && readdirSync(`${folder}/fd`).some(isHeld));
}

function succeeds(check: () => boolean): boolean {
  try {
    return check();
  } catch {
    return false;
  }
}

/** What the outsiders add to a group that is asleep and not reading. */
function outsidersState(inspector: Inspector, outsiders: number[]): GroupState | undefined {
  const { proc, calls, isTerminal } = inspector;
  const found: Findings = { readings: new Set(["no"]), isRunning: false };
  for (const pid of outsiders) {
    let threads: string[] | undefined;
    try {
      threads = threadsOf(proc, pid, statOf(`${proc}/${pid}`));
      const waits = threads.map((thread) => threadWait(thread, calls));
      found.isRunning ||= waits.some(({ kind }) => kind === "running");
      const reading = threads[0] ? processReading(inspector, threads[0], waits, isTerminal) : "no";
      // The group that it reads for may go on without any input.
      found.readings.add(reading === "blocked" ? "listening" : reading);
    } catch (error) {
      const { isHidden, isRunning } = explainFailure(error, pid, threads);
      found.readings.add(isHidden ? "unknown" : "no");
      found.isRunning ||= isRunning;
    }
  }
  return conclude(found);
}

/** Whether a process is reading the terminal, given what its threads wait for and the folder of any one of them. */
function processReading(
  { identify }: Inspector,
  folder: string,
  waits: Wait[],
  isTerminal: (file: FileIdentity) => boolean,
): Reading {
  const isTerminalAt = (fd: number): boolean => isTerminal(identify(`${folder}/fd/${fd}`));
  for (const reader of waits) {
    if (!("readable" in reader)) continue;
    const terminal = reader.readable.find(isTerminalAt);
    if (terminal === undefined) continue;
    if (reader.kind !== "descriptors" || reader.watchesOutput) return "listening";
    if (waits.some((wait) => wait !== reader && wait.kind !== "parked")) return "listening";
    const others = reader.readable.filter((fd) => fd !== terminal && !isTerminalAt(fd));
    return others.length === 0 || (!reader.hasTimeout && areWakeUps(folder, others)) ? "blocked" : "listening";
  }
  return waits.some(({ kind }) => kind === "unknown") ? "unknown" : "no";
}

/** Whether a process uses these descriptors only to wake itself. That is so of a pipe if it holds both ends. */
function areWakeUps(folder: string, fds: number[]): boolean {
  const target = (fd: number | string): string => readlinkSync(`${folder}/fd/${fd}`);
  let open: string[] | undefined;
  return fds.map(target).every((file) => {
    if (!file.startsWith("pipe:")) return /^anon_inode:\[(eventfd|signalfd)\]$/.test(file);
    open ??= readdirSync(`${folder}/fd`).map(target);
    return open.indexOf(file) !== open.lastIndexOf(file);
  });
}

import { isMainThread } from "node:worker_threads";
import type { Exit } from "@pstdio/contract";
import { toExit } from "./child.ts";
import { loadLibc } from "./libc.ts";
import { linuxProcesses } from "./process-table.ts";

const WNOHANG = 1;
/** Leaves out the children of the process's other threads. */
const WNOTHREAD = 0x2000_0000;

/**
 * The longest wait between two checks. A worker gets no signals, so it must ask often. The main thread has SIGCHLD, and
 * its timer is there to keep the process alive.
 */
const MAX_CHECK_MS = isMainThread ? 1000 : 16;

/** How long the code that started a child has to collect its exit, before the child is taken for an orphan. */
const ORPHAN_AFTER_MS = 250;

const loadWaitpid = () => loadLibc().func("int waitpid(int, _Out_ int *, int)");

/**
 * Makes a function that waits for the exit of a child that Node did not start. Native code never calls back, so the
 * thread can end at any moment.
 */
export function exitWatcher(): (pid: number) => Promise<Exit> {
  const waitpid = loadWaitpid();
  const waiting = new Map<number, (exit: Exit) => void>();
  let timer: NodeJS.Timeout | undefined;

  function collect(): void {
    const status: [number] = [0];
    for (const [pid, resolve] of waiting) {
      const found = waitpid(pid, status, WNOHANG);
      if (found === 0) continue;
      waiting.delete(pid);
      // If other code in this process has collected the exit, how the program ended is unknown.
      resolve(found === pid ? toExit((status[0] >> 8) & 0xff, status[0] & 0x7f) : { code: null, signal: null });
    }
    if (waiting.size === 0) clearTimeout(timer);
  }
  function collectAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      collectAfter(Math.min(2 * ms, MAX_CHECK_MS));
      collect();
    }, ms);
  }

  if (isMainThread) process.on("SIGCHLD", collect);
  return (pid) =>
    new Promise((resolve) => {
      waiting.set(pid, resolve);
      collectAfter(1);
    });
}

/**
 * Reaps the orphans that Linux hands to process 1. Waiting for any child would take exits from `child_process`, so
 * this takes only zombies that outlast a turn of the event loop, in which their owner would have collected them.
 */
export function reapOrphans(): void {
  const waitpid = loadWaitpid();
  const processes = linuxProcesses();
  let isDue = false;

  function sweep(): void {
    isDue = false;
    const zombies = processes.pids().filter((pid) => processes.isZombie?.(pid));
    const reap = (): void => {
      for (const pid of zombies) waitpid(pid, null, WNOHANG | WNOTHREAD);
    };
    setTimeout(() => setImmediate(reap), ORPHAN_AFTER_MS).unref();
  }
  process.on("SIGCHLD", () => {
    if (!isDue) setTimeout(sweep, ORPHAN_AFTER_MS).unref();
    isDue = true;
  });
}

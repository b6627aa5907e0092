// Reads `/proc`. A probe does so many times in each turn, so each read makes as few system calls as it can.
import { closeSync, openSync, readdirSync, readSync } from "node:fs";

/** What the `stat` file of a process or a thread says. Anyone may read it, even where the other files are refused. */
export interface ProcessStat {
  /** `R` is running, `D` is waiting for a disk, `T` and `t` are stopped, and `Z` and `X` have exited. */
  status: string;
  group: number;
  session: number;
  /** The device number of its controlling terminal, or 0 if it has none. */
  terminal: number;
  /** The process group that is in the foreground of that terminal. */
  terminalsGroup: number;
  isExiting: boolean;
  threadCount: number;
  /** When it started, in ticks since boot. */
  startTime: number;
}

const PF_EXITING = 0x4;

/** This is less than a page, so `/proc` fills it unless the file has ended. */
const chunk = Buffer.alloc(2048);

/** Reads a small file with three system calls. `readFileSync` also asks for the size, and reads once more for the end. */
export function readProcFile(path: string): string {
  const file = openSync(path, "r");
  try {
    let text = "";
    for (let length = chunk.length; length === chunk.length; ) {
      length = readSync(file, chunk, 0, chunk.length, null);
      text += chunk.toString("utf8", 0, length);
    }
    return text;
  } finally {
    closeSync(file);
  }
}

export function statOf(folder: string): ProcessStat {
  const text = readProcFile(`${folder}/stat`);
  // The name comes first, and may hold spaces and brackets.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ", 20);
  return {
    status: fields[0] ?? "",
    group: Number(fields[2]),
    session: Number(fields[3]),
    terminal: Number(fields[4]),
    terminalsGroup: Number(fields[5]),
    isExiting: (Number(fields[6]) & PF_EXITING) !== 0,
    threadCount: Number(fields[17]),
    startTime: Number(fields[19]),
  };
}

/** The folders of a process's threads, less a main thread that has exited. */
export function threadsOf(proc: string, pid: number, { threadCount, status }: ProcessStat): string[] {
  const tasks = `${proc}/${pid}/task`;
  const ids = threadCount === 1 ? [pid] : readdirSync(tasks).map(Number);
  return ids.filter((id) => id !== pid || !"ZX".includes(status)).map((id) => `${tasks}/${id}`);
}

export function childrenOf(thread: string): number[] {
  return readProcFile(`${thread}/children`).split(" ").filter(Boolean).map(Number);
}

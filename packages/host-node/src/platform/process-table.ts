import { readdirSync } from "node:fs";
import type { DarwinCalls } from "./libc.ts";
import { readProcFile } from "./linux-proc.ts";
import type { ProcessTable } from "./process-groups.ts";

export function linuxProcesses(proc = "/proc"): ProcessTable {
  const read = (pid: number | "self", file: string): string | undefined => {
    try {
      return readProcFile(`${proc}/${pid}/${file}`);
    } catch {
      // The process has exited, or we may not inspect it.
      return undefined;
    }
  };

  return {
    pids() {
      try {
        return readdirSync(proc).map(Number).filter(Number.isInteger);
      } catch {
        // A host that is out of descriptors must still be able to kill the program itself.
        return [];
      }
    },
    children: (pid) => read(pid, `task/${pid}/children`)?.split(" ").filter(Boolean).map(Number),
    name: (pid) => read(pid, "comm")?.replace(/\n$/, ""),
    isZombie: (pid) => /^State:\tZ/m.test(read(pid, "status") ?? ""),
    hasStarted(pid) {
      // After a fork, the child still has the host's command line. During the exec it has none, until its new name is
      // in place.
      const commandLine = read(pid, "cmdline");
      return Boolean(commandLine) && commandLine !== read("self", "cmdline");
    },
  };
}

/** Room for processes that start between counting and listing. */
const SPARE_PIDS = 64;

/** `proc_name` refuses a buffer that could not hold its longest name, of 32 bytes. */
const NAME_BYTES = 64;
/** `PROC_PIDPATHINFO_MAXSIZE` */
const PATH_BYTES = 4096;

export function darwinProcesses(calls: DarwinCalls): ProcessTable {
  const ask = (call: DarwinCalls["processName"], pid: number, bytes: number): string | undefined => {
    const buffer = Buffer.alloc(bytes);
    const length = call(pid, buffer, bytes);
    return length > 0 ? buffer.toString("utf8", 0, length) : undefined;
  };
  // `proc_name` refuses another user's process, such as `sudo`, and `proc_pidpath` does not.
  const name = (pid: number): string | undefined =>
    ask(calls.processName, pid, NAME_BYTES) ?? ask(calls.processPath, pid, PATH_BYTES)?.split("/").at(-1);

  return {
    pids() {
      const pids = new Int32Array(calls.listAllPids(null, 0) + SPARE_PIDS);
      const count = calls.listAllPids(pids, pids.byteLength);
      // Leave out the kernel's id of 0, which other calls would take to mean this process.
      return [...pids.subarray(0, Math.max(count, 0))].filter((pid) => pid > 0);
    },
    name,
    hasStarted: (pid) => (name(pid) ?? "spawn-helper") !== "spawn-helper",
  };
}

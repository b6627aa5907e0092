import type { DarwinCalls } from "./libc.ts";
import type { ProcessTable } from "./process-groups.ts";

/** Room for processes that start between counting and listing. */
const SPARE_PIDS = 64;

/** `proc_name` refuses a buffer that could not hold its longest name, of 32 bytes. */
const NAME_BYTES = 64;

export function darwinProcesses(calls: DarwinCalls): ProcessTable {
  const name = (pid: number): string | undefined => {
    const buffer = Buffer.alloc(NAME_BYTES);
    const length = calls.processName(pid, buffer, buffer.length);
    return length > 0 ? buffer.toString("utf8", 0, length) : undefined;
  };

  return {
    pids() {
      const pids = new Int32Array(calls.listAllPids(null, 0) + SPARE_PIDS);
      const count = calls.listAllPids(pids, pids.byteLength);
      // To other calls, the kernel's id of 0 means the caller.
      return [...pids.subarray(0, Math.max(count, 0))].filter((pid) => pid > 0);
    },
    name,
    hasStarted: (pid) => (name(pid) ?? "spawn-helper") !== "spawn-helper",
  };
}

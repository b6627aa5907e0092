import { readdirSync, readFileSync } from "node:fs";
import type { ProcessTable } from "./process-groups.ts";

export function linuxProcesses(proc = "/proc"): ProcessTable {
  const read = (pid: number | "self", file: string): string | undefined => {
    try {
      return readFileSync(`${proc}/${pid}/${file}`, "utf8");
    } catch {
      // It has gone, or it is not ours to inspect.
      return undefined;
    }
  };

  return {
    pids: () => readdirSync(proc).map(Number).filter(Number.isInteger),
    name: (pid) => read(pid, "comm")?.replace(/\n$/, ""),
    hasStarted(pid) {
      // A fork has the host's command line, and then none until its new name is in place.
      const commandLine = read(pid, "cmdline");
      return Boolean(commandLine) && commandLine !== read("self", "cmdline");
    },
  };
}

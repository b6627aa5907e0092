import { closeSync } from "node:fs";
import { type Child, startChild } from "./child.ts";
import { Master } from "./master.ts";
import type { Launch, Program } from "./platform.ts";
import { ProcessGroups } from "./process-groups.ts";
import type { UnixSystem } from "./unix.ts";

/** Starts a program in a session of its own, with no input and one pipe for both outputs. */
export async function startOnPipe(launch: Launch, system: UnixSystem): Promise<Program> {
  // Node's own "pipes" are sockets, on which `> /dev/stderr` fails.
  const [readEnd, writeEnd] = system.calls.pipe();
  let reader: Master | undefined;
  let child: Child;
  try {
    system.calls.closeOnExec(readEnd);
    system.calls.closeOnExec(writeEnd);
    reader = new Master(readEnd, "pipe");
    child = await startChild(launch, { detached: true, stdio: ["ignore", writeEnd, writeEnd] });
  } catch (error) {
    if (reader) reader.close();
    else closeSync(readEnd);
    throw error;
  } finally {
    closeSync(writeEnd);
  }

  const groups = new ProcessGroups(child.pid, launch.program, system);
  let isReleased = false;
  const release = (): void => {
    if (!isReleased) reader.close();
    isReleased = true;
  };
  return {
    pid: child.pid,
    output: reader.output,
    // All that it wrote is in the pipe by now, so a child that keeps the pipe open is not waited for.
    exit: child.exit.finally(() => {
      groups.leaderExited();
      release();
    }),
    kill: (signal) => groups.kill(signal),
    isAlive: () => groups.isLeaderAlive(),
    release,
  };
}

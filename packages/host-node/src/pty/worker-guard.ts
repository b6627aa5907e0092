import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { SHORT_KILL_GRACE_MS } from "@pstdio/contract";
import { withDescriptorsHidden } from "../platform/child.ts";

/** It runs in the background, so that it is not left as a zombie when its worker has gone. */
const SCRIPT = `(
  while read -r line <&3; do groups=$line; done
  [ -n "$groups" ] || exit
  kill -s HUP -- $groups; kill -s CONT -- $groups
  sleep ${SHORT_KILL_GRACE_MS / 1000}
  kill -s KILL -- $groups
) &`;

let guard: Socket | undefined;

/**
 * Names the process groups that must end with this worker thread. A worker runs no code when it is terminated, or when
 * its process ends, but its sockets close. So a small shell waits for that, and then kills the groups last named.
 */
export function guardGroups(leaders: number[]): void {
  guard ??= startGuard();
  guard?.write(`${leaders.map((pid) => -pid).join(" ")}\n`);
}

/** If the system has no room for it, the program that is already running goes on, and the next change tries again. */
function startGuard(): Socket | undefined {
  const forget = (): void => {
    guard = undefined;
  };
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
  const shell = withDescriptorsHidden(() =>
    spawn("/bin/sh", ["-c", SCRIPT], { cwd: "/", env, detached: true, stdio: ["ignore", "ignore", "ignore", "pipe"] }),
  ).on("error", forget);
  return (shell.stdio?.[3] as Socket | undefined)?.on("error", forget).unref();
}

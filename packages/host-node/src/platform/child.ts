import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import type { Exit } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import type { Launch } from "./platform.ts";

/**
 * How much a command's background children may write to a pipe after its exit. It is discarded, and then the pipe
 * closes. That is a long life for a server's log, and a quick end to an endless flood.
 */
export const LATE_OUTPUT_BYTES = 256 * 1024 * 1024;

export interface Child {
  process: ChildProcess;
  pid: number;
  exit: Promise<Exit>;
}

/** Starts a program that has no terminal, or rejects with the cause. */
export async function startChild({ word, file, args, cwd, env }: Launch, options: SpawnOptions): Promise<Child> {
  try {
    const child = spawn(file, args, { argv0: word, cwd, env, ...options });
    const exit = new Promise<Exit>((resolve) => child.once("exit", (code, signal) => resolve({ code, signal })));
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    return { process: child, pid: child.pid, exit };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "E2BIG") throw error;
    throw new RpcError("invalid", `Cannot run ${JSON.stringify(word)}: the command is too long for this system`);
  }
}

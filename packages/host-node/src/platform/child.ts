import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Exit } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { withDescriptorsHidden } from "./descriptors.ts";
import type { Launch } from "./platform.ts";

/**
 * How much a command's background children may write to a pipe after its exit. It is discarded, and then the pipe
 * closes. That is a long life for a server's log, and a quick end to an endless flood.
 */
export const LATE_OUTPUT_BYTES = 256 * 1024 * 1024;

export interface Started {
  pid: number;
  exit: Promise<Exit>;
}

export interface Child extends Started {
  process: ChildProcess;
}

/** A way to start programs on Unix, each as the leader of a new session. */
export interface Starter {
  /** `master` is a non-blocking descriptor, which the caller must close. */
  onTerminal(launch: Launch): Started & { master: number; slavePath: string };
  onPipes(launch: Launch, stdio: [stdin: number | "ignore", stdout: number, stderr: number]): Promise<Started>;
  resize(master: number, cols: number, rows: number): void;
}

/** Starts a program that has no terminal, or rejects with the cause. */
export async function startChild({ word, file, args, cwd, env }: Launch, options: SpawnOptions): Promise<Child> {
  try {
    const child = withDescriptorsHidden(() => spawn(file, args, { argv0: word, cwd, env, ...options }));
    const exit = new Promise<Exit>((resolve) => child.once("exit", (code, signal) => resolve({ code, signal })));
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    return { process: child, pid: child.pid, exit };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "E2BIG") throw error;
    throw tooLong(word);
  }
}

export function tooLong(word: string): RpcError {
  const problem = "the command is too long for this system, in an argument, a variable or all of them together";
  return new RpcError("invalid", `Cannot run ${JSON.stringify(word)}: ${problem}`);
}

/** `signal` is 0 when none ended the program. */
export function toExit(code: number, signal: number): Exit {
  if (signal === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  // Real-time signals have only numbers.
  return { code: null, signal: name ?? `SIG${signal}` };
}

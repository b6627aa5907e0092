import { spawn } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import type { Pipe } from "@pstdio/contract";
import { LATE_OUTPUT_BYTES, type Started, type Starter } from "./child.ts";
import { withDescriptorsHidden } from "./descriptors.ts";
import type { PosixCalls } from "./libc.ts";
import { Master } from "./master.ts";
import type { Launch, PipedProgram } from "./platform.ts";
import { ProcessGroups, type ProcessTable } from "./process-groups.ts";
import { writeAll } from "./write-all.ts";

/** Starts a program in a session of its own, on real pipes. Node's "pipes" are sockets, where `> /dev/stderr` fails. */
export async function startOnPipe(
  launch: Launch,
  pipes: readonly Pipe[],
  system: { starter: Starter; calls: PosixCalls; processes: ProcessTable },
): Promise<PipedProgram> {
  const { calls } = system;
  const readers: Master[] = [];
  const programEnds: number[] = [];
  let input: number | undefined;

  function outputPipe(): number {
    const [readEnd, writeEnd] = calls.pipe();
    programEnds.push(writeEnd);
    try {
      calls.setBlocking(readEnd, false);
      readers.push(new Master(readEnd, "pipe"));
    } catch (error) {
      calls.close(readEnd);
      throw error;
    }
    return writeEnd;
  }
  function inputPipe(): number {
    const [readEnd, writeEnd] = calls.pipe();
    programEnds.push(readEnd);
    try {
      // When a worker thread is terminated, Node closes only the descriptors that it opened itself.
      input = openSync(`/dev/fd/${writeEnd}`, constants.O_WRONLY);
    } finally {
      calls.close(writeEnd);
    }
    calls.setBlocking(input, false);
    return readEnd;
  }
  function endInput(): void {
    if (input !== undefined) closeSync(input);
    input = undefined;
  }
  function release(handOver?: (readEnd: number) => void): void {
    endInput();
    for (const reader of readers.splice(0)) reader.close(handOver);
  }

  let child: Started;
  try {
    const stdout = outputPipe();
    const stderr = pipes.includes("stderr") ? outputPipe() : stdout;
    const stdin = pipes.includes("stdin") ? inputPipe() : "ignore";
    child = await system.starter.onPipes(launch, [stdin, stdout, stderr]);
  } catch (error) {
    release();
    throw error;
  } finally {
    for (const end of programEnds) calls.close(end);
  }

  const groups = new ProcessGroups(child.pid, launch.program, system);
  const [stdout, stderr] = readers as [Master, Master?];
  return {
    pid: child.pid,
    output: stdout.output,
    stderr: stderr?.output,
    // At the exit, all of the program's output is in the pipe. So do not wait for a child that keeps the pipe open.
    exit: child.exit.finally(() => {
      groups.leaderExited();
      release((readEnd) => discardLateOutput(readEnd, calls));
    }),
    write: (bytes) => writeAll(() => input, bytes),
    endInput,
    kill: (signal) => groups.kill(signal),
    isAlive: () => groups.isAlive(),
    release: () => release(),
  };
}

/**
 * Keeps a pipe open for the background children that still hold it, since they would die at their next write. A process
 * of its own reads it, so that they also outlive the host. That process ends when the last of them does.
 */
function discardLateOutput(readEnd: number, calls: PosixCalls): void {
  calls.setBlocking(readEnd, true);
  const env = { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
  const stdio = [readEnd, "ignore", "ignore"] as const;
  try {
    withDescriptorsHidden(() =>
      spawn("head", ["-c", String(LATE_OUTPUT_BYTES)], { cwd: "/", env, detached: true, stdio: [...stdio] }),
    )
      .on("error", () => {})
      .unref();
  } catch {
    // If no reader can start, the pipe closes. The command's own result is complete, and must still be delivered.
  }
}

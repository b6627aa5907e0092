import { setImmediate } from "node:timers/promises";
import { type Channel, type Output, pipeOutput, SHORT_KILL_GRACE_MS } from "@pstdio/contract";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { endProgram } from "@pstdio/terminal-rules/session";
import type { PipedProgram, Pty } from "../platform/platform.ts";
import { killGroupAtHostExit } from "./host-exit.ts";

/**
 * How long to wait for a program after SIGKILL and a hangup. If it is still running then, it belongs to another user or
 * is stuck in the kernel.
 */
const UNKILLABLE_AFTER_MS = 10_000;

// A channel is a plain object whose methods do not use `this`, so that a provider which wraps ours can spread it.

/** What the channel of every local program does: it carries the input and the output, and ends the program. */
function programChannel(running: Pty | PipedProgram, program: string, output: Output): Channel {
  let hasExited = false;
  void running.exit.then(() => {
    hasExited = true;
  });
  const delivered = pipeOutput(running.output, output, "stderr" in running ? running.stderr : undefined).then(
    async () => output.end(await running.exit),
    (error: Error) => output.fail(error),
  );
  const exitsWithin = (ms: number): Promise<boolean> => settlesWithin(systemClock, ms, running.exit);
  const isGroupAlive = async (): Promise<boolean> => running.isAlive();
  let hadSigkill = false;
  let forgetGroup: (() => void) | undefined;

  async function kill(signal: string): Promise<void> {
    hadSigkill ||= signal === "SIGKILL";
    // Children can outlast the program during their grace, and must not outlast the host too.
    if (hadSigkill) forgetGroup?.();
    else if (!hasExited) forgetGroup ??= killGroupAtHostExit(running);
    running.kill(signal);
  }

  async function end(): Promise<void> {
    if (!hadSigkill) await endProgram("SIGHUP", { kill, exitsWithin, isGroupAlive });
    if (await exitsWithin(SHORT_KILL_GRACE_MS)) return;
    // Close the terminal. The kernel's hangup reaches a program that we may not signal, and macOS delays an exit while
    // there is unread output.
    running.release();
    if (!(await exitsWithin(UNKILLABLE_AFTER_MS))) throw new Error(`Process ${running.pid} could not be killed`);
  }

  return {
    program,
    get pid() {
      return running.pid;
    },
    write: (bytes) => running.write(bytes),
    kill,
    isGroupAlive,
    async close() {
      if (!hasExited) await end();
      forgetGroup?.();
      // Give the reader one turn of the event loop to learn of the exit, but do not wait for a slow one.
      await Promise.race([delivered, setImmediate()]);
    },
  };
}

/** The channel of a local program that has no terminal. */
export function pipedChannel(running: PipedProgram, program: string, output: Output): Channel {
  return Object.assign(programChannel(running, program, output), { endInput: async () => running.endInput() });
}

/** The channel of a local program on a terminal. */
export function ptyChannel(pty: Pty, program: string, output: Output): Channel {
  return Object.assign(programChannel(pty, program, output), {
    resize: async (cols, rows) => pty.resize(cols, rows),
    probe: async () => pty.probe?.(),
    foreground: () => pty.foreground(),
    signalForeground:
      pty.signalForeground && (async (signal, onlyJob) => pty.signalForeground?.(signal, onlyJob) === true),
    discardInput: pty.discardInput,
  } satisfies Partial<Channel>);
}

import { setImmediate } from "node:timers/promises";
import { type Channel, KILL_GRACE_MS, type Output, pipeOutput } from "@pstdio/contract";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { endProgram } from "@pstdio/terminal-rules/session";
import type { PipedProgram, Pty } from "../platform/platform.ts";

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
  const kill = async (signal: string): Promise<void> => running.kill(signal);

  async function end(): Promise<void> {
    await endProgram("SIGHUP", { kill, exitsWithin });
    if (await exitsWithin(KILL_GRACE_MS)) return;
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
    async close() {
      if (!hasExited) await end();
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
    discardInput: pty.discardInput,
  } satisfies Partial<Channel>);
}

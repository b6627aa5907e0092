import { setImmediate } from "node:timers/promises";
import { type Channel, type Foreground, KILL_GRACE_MS, type Output, type Probe, pipeOutput } from "@pstdio/contract";
import { endProgram } from "@pstdio/contract/internal/session";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import type { Program, Pty } from "../platform/platform.ts";

/**
 * How long to wait for a program after SIGKILL and a hangup. If it is still running then, it belongs to another user or
 * is stuck in the kernel.
 */
const UNKILLABLE_AFTER_MS = 10_000;

/**
 * The channel of a local program that has no terminal. It delivers the output and ends the program, and `PtyChannel`
 * adds the rest.
 */
export class ProgramChannel implements Channel {
  readonly program: string;
  readonly #running: Program;
  readonly #delivered: Promise<void>;
  #hasExited = false;

  constructor(running: Program, program: string, output: Output) {
    this.program = program;
    this.#running = running;
    void running.exit.then(() => {
      this.#hasExited = true;
    });
    this.#delivered = pipeOutput(running.output, output).then(
      async () => output.end(await running.exit),
      (error: Error) => output.fail(error),
    );
  }

  get pid(): number {
    return this.#running.pid;
  }

  /** The program's input is closed, so the bytes are dropped. */
  async write(_bytes: Uint8Array): Promise<void> {}

  async kill(signal: string): Promise<void> {
    this.#running.kill(signal);
  }

  async close(): Promise<void> {
    if (!this.#hasExited) await this.#end();
    // Give the reader one turn of the event loop to learn of the exit, but do not wait for a slow one.
    await Promise.race([this.#delivered, setImmediate()]);
  }

  async #end(): Promise<void> {
    await endProgram("SIGHUP", {
      kill: (signal) => this.#running.kill(signal),
      exitsWithin: (ms) => this.#exitsWithin(ms),
    });
    if (await this.#exitsWithin(KILL_GRACE_MS)) return;
    // Close the terminal. The kernel's hangup reaches a program that we may not signal, and macOS delays an exit while
    // there is unread output.
    this.#running.release();
    if (!(await this.#exitsWithin(UNKILLABLE_AFTER_MS))) throw new Error(`Process ${this.pid} could not be killed`);
  }

  #exitsWithin(ms: number): Promise<boolean> {
    return settlesWithin(systemClock, ms, this.#running.exit);
  }
}

export class PtyChannel extends ProgramChannel {
  readonly pty: Pty;
  readonly markSecret: string | undefined;
  readonly lineLimit: number | undefined;
  readonly inspect: Channel["inspect"];
  readonly hasUnreadInput: Channel["hasUnreadInput"];
  readonly discardInput: Channel["discardInput"];

  constructor(pty: Pty, program: string, output: Output, facts: Pick<Channel, "markSecret" | "lineLimit"> = {}) {
    super(pty, program, output);
    this.pty = pty;
    this.markSecret = facts.markSecret;
    this.lineLimit = facts.lineLimit;
    this.inspect = pty.inspect;
    this.hasUnreadInput = pty.hasUnreadInput;
    this.discardInput = pty.discardInput;
  }

  override write(bytes: Uint8Array): Promise<void> {
    return this.pty.write(bytes);
  }

  async resize(cols: number, rows: number): Promise<void> {
    this.pty.resize(cols, rows);
  }

  async probe(): Promise<Probe> {
    // The order matters. If the program reads its input just after the first check, the second check finds it running.
    const hasUnreadInput = this.hasUnreadInput?.();
    const inspection = this.inspect?.();
    return { hasUnreadInput, ...this.pty.lineModes?.(), ...inspection };
  }

  foreground(): Foreground | undefined {
    return this.pty.foreground();
  }
}

import { setImmediate } from "node:timers/promises";
import { type Channel, type Foreground, KILL_GRACE_MS, type Output, pipeOutput } from "@pstdio/contract";
import { endProgram } from "@pstdio/contract/internal";
import type { Pty } from "../platform/platform.ts";

/** How long to wait for a program after SIGKILL and a hangup. One that lasts is another user's, or stuck in the kernel. */
const UNKILLABLE_AFTER_MS = 10_000;

export class PtyChannel implements Channel {
  readonly program: string;
  readonly pty: Pty;
  readonly inspect: Channel["inspect"];
  readonly hasUnreadInput: Channel["hasUnreadInput"];
  readonly discardInput: Channel["discardInput"];
  readonly #delivered: Promise<void>;
  #hasExited = false;

  constructor(pty: Pty, program: string, output: Output) {
    this.program = program;
    this.pty = pty;
    this.inspect = pty.inspect;
    this.hasUnreadInput = pty.hasUnreadInput;
    this.discardInput = pty.discardInput;
    void pty.exit.then(() => {
      this.#hasExited = true;
    });
    this.#delivered = pipeOutput(pty.output, output).then(
      async () => output.end(await pty.exit),
      (error: Error) => output.fail(error),
    );
  }

  get pid(): number {
    return this.pty.pid;
  }

  write(bytes: Uint8Array): Promise<void> {
    return this.pty.write(bytes);
  }

  async resize(cols: number, rows: number): Promise<void> {
    this.pty.resize(cols, rows);
  }

  async kill(signal: string): Promise<void> {
    this.pty.kill(signal);
  }

  foreground(): Foreground | undefined {
    return this.pty.foreground();
  }

  async close(): Promise<void> {
    if (!this.#hasExited) await this.#end();
    // A reader that keeps up learns of the exit first. One that does not is not waited for.
    await Promise.race([this.#delivered, setImmediate()]);
  }

  async #end(): Promise<void> {
    await endProgram("SIGHUP", { kill: (signal) => this.pty.kill(signal), exitsWithin: (ms) => this.#exitsWithin(ms) });
    if (await this.#exitsWithin(KILL_GRACE_MS)) return;
    // The kernel's hangup reaches a program that our signals may not, and macOS holds an exit for unread output.
    this.pty.release();
    if (!(await this.#exitsWithin(UNKILLABLE_AFTER_MS))) throw new Error(`Process ${this.pid} could not be killed`);
  }

  #exitsWithin(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms, false);
      void this.pty.exit.then(() => {
        clearTimeout(timer);
        resolve(true);
      });
    });
  }
}

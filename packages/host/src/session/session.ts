import {
  type Channel,
  KILL_GRACE_MS,
  MAX_CHUNK_BYTES,
  OPEN_TIMEOUT_MS,
  type OpenRequest,
  type Output,
  type Provider,
} from "@pstdio/contract";
import { deferred, ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { pieces, randomId } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError, toRpcError } from "@pstdio/rpc";
import { type EndingProgram, endProgram, untilGroupIsEmpty } from "@pstdio/terminal-rules/session";
import { type Clock, settlesWithin } from "../clock.ts";
import { checkedOutput, type Ending, FanOut, NO_EXIT, type Size, type Subscriber } from "./fan-out.ts";
import { InputQueue } from "./input-queue.ts";
import { ShellMarks } from "./shell-marks.ts";

/** How long a provider has to confirm a SIGKILL or a close. Only a broken one takes this long. */
const CONFIRM_MS = 2000;
/** Most shells show their first prompt within this. */
const START_UP_MS = 1000;
/**
 * How long a Ctrl-C is held after the first prompt. Bash marks its prompt before it reads, and a Ctrl-C in between
 * would make it drop the next line.
 */
const FIRST_PROMPT_MS = 100;
const CTRL_C = 0x03;

export interface SessionOptions {
  /** Given only for a session that is read back from a store. */
  id?: string;
  provider: Provider;
  request: OpenRequest;
  /** The session is killed when this fires. */
  owner?: AbortSignal;
  /** The program does a job for the host, so it is never listed as something that closing would interrupt. */
  isHostsOwn?: boolean;
}

type Phase =
  // A provider may end its output before its `open` has resolved.
  | { kind: "opening"; abandon: AbortController; early?: Ending }
  | { kind: "open"; channel: Channel; killing?: Promise<void> }
  | { kind: "ended" };

/** A channel, one input queue, a fan-out to subscribers, and one way to end. Subscribe, then call `open`. */
export class Session {
  readonly id: string;
  readonly marks = new ShellMarks();
  readonly request: OpenRequest;
  readonly owner: AbortSignal | undefined;
  readonly provider: Provider;
  readonly isHostsOwn: boolean;
  readonly #clock: Clock;
  readonly #input = new InputQueue();
  readonly #fanOut = new FanOut();
  readonly #opened = deferred<Channel>();
  readonly #ended = deferred<Ending>();
  readonly #released = deferred();
  #phase: Phase = { kind: "opening", abandon: new AbortController() };
  #size: Size;
  #wasKilled = false;
  #dead: Promise<void> | undefined;
  /** Fires when a killed program's grace has run out, or is no longer needed. */
  readonly #grace = new AbortController();
  /**
   * Counts what may hold the device: the channel until its close is confirmed, and each call on it that has not
   * settled.
   */
  #holds = 0;
  #startsUpUntil = Infinity;
  /** Whether a shell got a Ctrl-C before its first prompt, so that its hooks may never load. */
  wasStartUpInterrupted = false;

  /** Rejects with the cause if the program cannot start, or if the session ends first. */
  readonly opened = ignorable(this.#opened.promise);
  readonly ended = this.#ended.promise;
  /** Resolves when the provider holds nothing more for this session, and rejects if it could not close. */
  readonly released = ignorable(this.#released.promise);

  constructor({ id = randomId(), provider, request, owner, isHostsOwn = false }: SessionOptions, clock: Clock) {
    this.id = id;
    this.provider = provider;
    this.isHostsOwn = isHostsOwn;
    this.request = request;
    this.#size = request;
    this.owner = owner;
    this.#clock = clock;
    this.subscribe(this.marks);
    this.marks.handlers.add(() => this.#endStartUpWithin(FIRST_PROMPT_MS));
  }

  /** Present from the open to the end. */
  get channel(): Channel | undefined {
    return this.#phase.kind === "open" ? this.#phase.channel : undefined;
  }

  get hasEnded(): boolean {
    return this.#phase.kind === "ended";
  }

  /** Whether the host has told the program to end, so that its exit is not its own doing. */
  get wasKilled(): boolean {
    return this.#wasKilled;
  }

  /** Whether the provider may still be using the device for this session. */
  get holdsDevice(): boolean {
    return this.#holds > 0;
  }

  /** Whether a subscriber is holding the program's output back. */
  get isOutputHeld(): boolean {
    return this.#fanOut.isWaiting;
  }

  get queuedBytes(): number {
    return this.#input.bytes;
  }

  subscribe(subscriber: Subscriber): () => void {
    this.#fanOut.subscribers.add(subscriber);
    return () => void this.#fanOut.subscribers.delete(subscriber);
  }

  open(): Promise<Channel> {
    void this.ended.then(onAbort(this.owner, () => void this.kill()));
    if (this.#phase.kind === "opening") void this.#open(this.#phase);
    else this.#released.resolve();
    return this.opened;
  }

  /** Waits like `ended`, but an aborted wait leaves no callback behind. */
  async untilEnded(signal: AbortSignal): Promise<Ending> {
    const ended = deferred();
    if (!this.hasEnded)
      await unlessAborted(ended.promise, signal).finally(this.subscribe({ end: () => ended.resolve() }));
    return this.ended;
  }

  /** Queues bytes, which the session now owns. It throws if too much is waiting, and rejects `closed` after the end. */
  write(bytes: Uint8Array): Promise<void> {
    return this.#input.add(bytes.length, async (signal) => {
      if (this.marks.secret && bytes.includes(CTRL_C)) await this.#spareStartUp(signal);
      for (const piece of pieces(bytes, MAX_CHUNK_BYTES)) {
        if (piece.length > 0 && !signal.aborted) await this.#holding(this.channel?.write(piece));
      }
    });
  }

  /** Closes the input of a program that has the pipe `"stdin"`, after the input queued so far. */
  endInput(): Promise<void> {
    return this.#input.add(0, async () => {
      const { channel } = this;
      if (!channel?.endInput) throw new RpcError("unavailable", "The device cannot end a command's input");
      await this.#holding(channel.endInput());
    });
  }

  /** Resizes after the input queued so far. */
  resize(cols: number, rows: number): Promise<void> {
    return this.#input.add(0, () => this.resizeNow(cols, rows));
  }

  async resizeNow(cols: number, rows: number): Promise<void> {
    const { channel } = this;
    if (!channel) return;
    if (!channel.resize) throw new RpcError("unavailable", "This device has a fixed size");
    await this.#fanOut.resize({ cols, rows }, this.#size, () => this.#holding(channel.resize?.(cols, rows)));
    this.#size = { cols, rows };
  }

  /** Rejects the input that is queued, and drops what the device still holds. */
  discardInput(error: RpcError): void {
    this.#input.clear(error);
    this.channel?.discardInput?.();
  }

  /**
   * Ends the program, with its output and exit still delivered. It settles when the program's group is empty, and never
   * rejects. A second call sends no signal of its own, and can only shorten the grace.
   */
  kill(signal = "SIGHUP", graceMs = KILL_GRACE_MS): Promise<void> {
    const endGrace = (): void => this.#grace.abort(null);
    if (signal === "SIGKILL" || graceMs === 0) endGrace();
    else onAbort(this.#grace.signal, this.#clock.after(graceMs, endGrace));
    this.#wasKilled ||= !this.hasEnded;
    this.#dead ??= this.#kill(signal);
    return this.#dead;
  }

  /** Ends the session now, without waiting for more output. */
  close(exit = NO_EXIT): void {
    this.#end({ exit });
  }

  fail(error: RpcError): void {
    this.#end({ exit: NO_EXIT, error });
  }

  /**
   * Holds a Ctrl-C back while a shell starts, since it would interrupt the start-up files and keep the hooks from
   * loading.
   */
  async #spareStartUp(signal: AbortSignal): Promise<void> {
    while (this.#clock.elapsed() < this.#startsUpUntil) await this.#clock.pause(5, signal);
    this.wasStartUpInterrupted = !this.marks.latest;
  }

  #endStartUpWithin(ms: number): void {
    this.#startsUpUntil = Math.min(this.#startsUpUntil, this.#clock.elapsed() + ms);
  }

  async #holding(call: Promise<void> | undefined): Promise<void> {
    this.#holds++;
    try {
      await call;
    } finally {
      this.#holds--;
    }
  }

  async #open(phase: Phase & { kind: "opening" }): Promise<void> {
    const cancelDeadline = this.#clock.after(OPEN_TIMEOUT_MS, () => {
      this.fail(new RpcError("timeout", `The device did not open within ${OPEN_TIMEOUT_MS / 1000} s`));
    });
    onAbort(phase.abandon.signal, cancelDeadline);
    let channel: Channel;
    this.#holds++;
    try {
      channel = await this.provider.open(this.request, this.#output(), phase.abandon.signal);
    } catch (error) {
      this.#holds--;
      this.fail(toRpcError(error));
      return this.#released.resolve();
    }
    cancelDeadline();
    if (this.hasEnded) return this.#release(channel);

    this.#phase = { kind: "open", channel };
    this.#endStartUpWithin(START_UP_MS);
    for (const subscriber of this.#fanOut.subscribers) subscriber.opened?.(channel);
    this.#opened.resolve(channel);
    if (phase.early) this.#end(phase.early);
    else this.#input.start();
  }

  #output(): Output {
    return checkedOutput(this.#fanOut, (ending) => {
      if (this.#phase.kind === "opening") this.#phase.early = ending;
      else this.#end(ending);
    });
  }

  async #kill(signal: string): Promise<void> {
    const phase = this.#phase;
    if (phase.kind === "open" && phase.channel.kill) {
      const signalled = deferred();
      phase.killing = signalled.promise;
      const program = this.#programOn(phase.channel);
      await endProgram(signal, program, this.#grace.signal);
      this.#fanOut.drain();
      // SIGKILL takes a moment too, and until then a child may hold a port or a lock.
      const confirming = new AbortController();
      const isEmpty = this.#grace.signal.aborted ? untilGroupIsEmpty(program, confirming.signal) : undefined;
      this.#grace.abort(null);
      await settlesWithin(this.#clock, CONFIRM_MS, Promise.all([this.ended, isEmpty]));
      confirming.abort(null);
      signalled.resolve();
    }
    this.#grace.abort(null);
    this.#end({ exit: { code: null, signal } });
    await settlesWithin(this.#clock, CONFIRM_MS, this.released);
  }

  #programOn(channel: Channel): EndingProgram {
    let isLost = false;
    void this.ended.then(({ error }) => {
      isLost = error !== undefined;
    });
    return {
      kill: (name) => channel.kill?.(name),
      exitsWithin: (ms) => settlesWithin(this.#clock, ms, this.ended),
      isGroupAlive:
        channel.isGroupAlive &&
        (async () => {
          try {
            return (await channel.isGroupAlive?.()) !== false;
          } catch {
            // A device that was lost will never answer, so waiting for it would help nobody.
            return !isLost;
          }
        }),
    };
  }

  #end(ending: Ending): void {
    const phase = this.#phase;
    if (phase.kind === "ended") return;
    this.#phase = { kind: "ended" };
    const closed = new RpcError("closed", "The session has ended");
    this.#input.close(closed);
    this.#fanOut.end(ending);
    this.#ended.resolve(ending);
    if (phase.kind === "open") void this.#release(phase.channel, phase.killing);
    else {
      this.#opened.reject(ending.error ?? closed);
      phase.abandon.abort(closed);
    }
  }

  async #release(channel: Channel, killing?: Promise<void>): Promise<void> {
    try {
      // Keep the channel open until the program's children have had their grace and their SIGKILL.
      if (killing) await killing;
      await channel.close();
      this.#holds--;
      this.#released.resolve();
    } catch (error) {
      this.#released.reject(new RpcError("failed", `The provider could not close: ${messageOf(error)}`));
    }
  }
}

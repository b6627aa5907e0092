import { CLOSE_TIMEOUT_MS } from "@pstdio/contract";
import { childController, type Deferred, deferred, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../../clock.ts";
import type { Ending } from "../../session/fan-out.ts";
import type { Session } from "../../session/session.ts";

type Slot = "read" | "write" | "resize";

/** A session used as a console. Output is pulled a chunk at a time, and one read, write and resize may run together. */
export class HostConsole {
  readonly #session: Session;
  readonly #clock: Clock;
  readonly #life: AbortController;
  readonly #taken = new Set<Slot>();
  #held: { chunk: Uint8Array; isSent: boolean; acknowledged: Deferred } | undefined;
  #ending: Ending | undefined;
  #arrival: Deferred | undefined;

  constructor(session: Session, owner: AbortSignal, clock: Clock) {
    this.#session = session;
    this.#clock = clock;
    this.#life = childController(owner);
    session.subscribe({
      data: (chunk) => {
        this.#held = { chunk, isSent: false, acknowledged: deferred() };
        this.#arrival?.resolve();
        return this.#held.acknowledged.promise;
      },
      end: (ending) => {
        this.#ending = ending;
        this.#arrival?.resolve();
      },
    });
    onAbort(this.#life.signal, () => {
      session.close();
      this.#held?.acknowledged.resolve();
      this.#held = undefined;
    });
  }

  /** Whether its place in the quota is free again. */
  get isGone(): boolean {
    return this.#life.signal.aborted && !this.#session.holdsDevice;
  }

  /** Opens the session, and resolves whether the device can be resized. */
  async open(signal: AbortSignal): Promise<boolean> {
    try {
      const channel = await this.#abortably(signal, () => this.#session.open());
      return channel.resize !== undefined;
    } catch (error) {
      this.#abandon();
      throw error;
    }
  }

  read(signal: AbortSignal): Promise<Uint8Array | null> {
    return this.#inSlot("read", signal, async () => {
      this.acknowledge();
      if (!this.#held && !this.#ending) {
        this.#arrival = deferred();
        await this.#arrival.promise;
      }
      if (this.#held) {
        this.#held.isSent = true;
        return this.#held.chunk;
      }
      if (this.#ending?.error) throw this.#ending.error;
      return null;
    });
  }

  /** Notes that the app has finished with the last chunk, so that the provider may send the next. */
  acknowledge(): null {
    if (this.#held?.isSent) {
      this.#held.acknowledged.resolve();
      this.#held = undefined;
    }
    return null;
  }

  async write(bytes: Uint8Array, signal: AbortSignal): Promise<null> {
    const failure = await this.#inSlot("write", signal, () =>
      this.#session.write(new Uint8Array(bytes)).catch((error: RpcError) => {
        // A write that only came after the stream's end leaves the console open, so the app can still read the rest.
        if (this.#session.hasEnded) throw this.#ending?.error ?? error;
        return error;
      }),
    );
    if (!failure) return null;
    // Close the console, since nobody knows how much of the write the device took.
    this.#abandon();
    throw new RpcError("failed", `The write failed: ${failure.message}`);
  }

  async resize(cols: number, rows: number, signal: AbortSignal): Promise<null> {
    await this.#inSlot("resize", signal, async () => {
      if (this.#session.hasEnded) throw new RpcError("closed", "The session has ended");
      await this.#session.resizeNow(cols, rows);
    });
    return null;
  }

  async close(): Promise<null> {
    this.#abandon();
    const { released } = this.#session;
    if (!(await settlesWithin(this.#clock, CLOSE_TIMEOUT_MS, released))) {
      throw new RpcError("failed", `The provider did not close within ${CLOSE_TIMEOUT_MS / 1000} s`);
    }
    await released;
    return null;
  }

  /** Closes the console. If it is still opening, this gives up at once, since there is no channel to wait for. */
  async closeIfOpen(): Promise<void> {
    this.#abandon();
    await this.#session.opened;
    await this.close();
  }

  #abandon(): void {
    this.#life.abort(new RpcError("closed", "The console is closed"));
  }

  async #inSlot<Result>(slot: Slot, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    this.#life.signal.throwIfAborted();
    if (this.#taken.has(slot)) throw new RpcError("busy", `A ${slot} is already under way`);
    this.#taken.add(slot);
    try {
      return await this.#abortably(signal, work);
    } finally {
      this.#taken.delete(slot);
    }
  }

  /** Runs one call. Aborting the call closes the console, and closing the console rejects the call. */
  async #abortably<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const stopWatching = onAbort(signal, () => this.#abandon());
    try {
      return await unlessAborted(work(), this.#life.signal);
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      stopWatching();
    }
  }
}

import { STALL_TIMEOUT_MS } from "@pstdio/contract";
import { type Deferred, deferred, onAbort } from "@pstdio/plumbing/async";
import { fromCharacterStart } from "@pstdio/plumbing/bytes";
import { type StreamSender, toRpcError } from "@pstdio/rpc";
import type { Clock } from "../clock.ts";
import type { OutputLog } from "./output-log.ts";

/**
 * Streams a session's output from an offset, and makes the program wait when the reader is slow. If the reader stalls,
 * the program goes on without it, and the reader catches up from the history when it returns.
 */
export class Follower {
  readonly #output: OutputLog;
  readonly #stream: StreamSender;
  readonly #clock: Clock;
  #sent: number;
  #isStalled = false;
  #woken: Deferred | undefined;
  /** The program waits until this much has been sent. */
  #hold: { until: number; released: Deferred; cancelStall(): void } | undefined;

  constructor(output: OutputLog, stream: StreamSender, since: number, clock: Clock) {
    this.#output = output;
    this.#stream = stream;
    this.#clock = clock;
    this.#sent = since;
    onAbort(stream.signal, () => {
      this.#release();
      this.wake();
    });
    stream.post({ kind: "seek", seq: since });
    this.#pump().catch((error) => stream.fail(toRpcError(error)));
  }

  /**
   * Announces `length` new bytes. It resolves once that many more have been sent, so the reader falls no further
   * behind.
   */
  keepUp(length: number): Promise<void> | undefined {
    this.wake();
    if (this.#isStalled || this.#stream.signal.aborted) return undefined;
    this.#hold ??= {
      until: this.#sent,
      released: deferred(),
      cancelStall: this.#clock.after(STALL_TIMEOUT_MS, () => {
        this.#isStalled = true;
        this.#release();
      }),
    };
    this.#hold.until += length;
    return this.#hold.released.promise;
  }

  wake(): void {
    this.#woken?.resolve();
  }

  async #pump(): Promise<void> {
    const [output, stream] = [this.#output, this.#stream];
    while (!stream.signal.aborted) {
      if (this.#sent < output.seq) {
        const excerpt = await output.read(this.#sent);
        const end = excerpt.start + excerpt.bytes.length;
        const bytes = excerpt.start > this.#sent ? fromCharacterStart(excerpt.bytes) : excerpt.bytes;
        if (excerpt.start > this.#sent) stream.post({ kind: "seek", seq: end - bytes.length });
        await stream.write(bytes);
        this.#sent = end;
        this.#isStalled = false;
        if (end >= (this.#hold?.until ?? 0)) this.#release();
      } else if (output.hasEnded) return stream.end();
      else {
        this.#woken = deferred();
        await this.#woken.promise;
      }
    }
  }

  #release(): void {
    this.#hold?.cancelStall();
    this.#hold?.released.resolve();
    this.#hold = undefined;
  }
}

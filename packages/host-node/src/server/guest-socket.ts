import type { Duplex } from "node:stream";
import { HEARTBEAT_MS, MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES, MAX_UNSENT_MESSAGES } from "@pstdio/contract";
import type { Claim } from "@pstdio/host/internal";
import { messageOf } from "@pstdio/plumbing/errors";
import { WebSocket } from "ws";

export const CLOSE = { normal: 1000, goingAway: 1001, refused: 1008, failed: 1011 };

/** ws closes with a bare code when it cannot accept a frame. These say why. */
const FRAME_FAULTS: Record<number, string> = {
  1002: "a frame broke the WebSocket protocol",
  1007: "a text message must be UTF-8",
  1008: "a message came in too many pieces",
  1009: `a message must be at most ${MAX_MESSAGE_BYTES} bytes`,
};

type Sent = (error?: Error) => void;

/** The server's end of a socket: it holds a bounded amount for a client that does not read, and finds a dead one. */
export class GuestSocket extends WebSocket {
  readonly #ending = new AbortController();
  #unsent = 0;
  #unsentBytes = 0;
  #flushed = 0;
  /** Roughly how much has arrived of a message that is not whole yet. */
  #partialBytes = 0;
  #claim: Claim | undefined;

  /** Aborts as soon as either side starts to close, since a client can drag out the closing handshake. */
  readonly ending: AbortSignal = this.#ending.signal;

  /** Called with the cause just before a bad frame closes the socket, while it can still send. */
  onFrameFault: ((message: string) => void) | undefined;

  /** Starts the heartbeat and answers the client's. What the socket holds in memory is charged to `claim`. */
  watch(connection: Duplex, claim: Claim): void {
    this.#claim = claim;
    // This runs before ws reads the chunk, so a message that the chunk completes resets the count.
    connection.prependListener("data", (chunk: Buffer) => {
      this.#partialBytes += chunk.length;
      if (!this.#charge()) this.terminate();
    });
    this.on("message", () => {
      this.#partialBytes = 0;
      this.#charge();
    });

    let heard = true;
    let backedUpAt: number | undefined;
    const timer = setInterval(() => {
      // A ping waits behind output, so a client that is working through a backlog is alive too.
      const isReading = backedUpAt !== undefined && this.#flushed > backedUpAt;
      if (!heard && !isReading) return this.terminate();
      heard = false;
      backedUpAt = this.#unsent > 0 ? this.#flushed : undefined;
      this.ping();
    }, HEARTBEAT_MS).unref();

    const hear = (): void => {
      heard = true;
    };
    this.on("pong", hear).on("message", hear);
    this.on("ping", (data) => this.#enqueue(data.length, (sent) => this.pong(data, false, sent)));
    // ws closes the socket after any error, and an error that nobody hears would end the process.
    this.on("error", () => {});
    this.once("close", () => {
      clearInterval(timer);
      claim.release();
      this.#ending.abort();
    });
  }

  override send(data: Parameters<WebSocket["send"]>[0], done?: Sent | object): void {
    const bytes = (data as string | Uint8Array).length;
    this.#enqueue(bytes, (sent) => super.send(data, sent), typeof done === "function" ? (done as Sent) : undefined);
  }

  override close(code?: number, reason?: string | Buffer): void {
    const fault = code !== undefined && reason === undefined ? FRAME_FAULTS[code] : undefined;
    if (fault) this.onFrameFault?.(fault);
    super.close(code, reason ?? fault);
    this.#ending.abort();
  }

  /** Charges the app for what the socket holds, and for `extraBytes`. If its share has no room, this closes the socket. */
  #charge(extraBytes = 0): boolean {
    try {
      this.#claim?.resize(this.#partialBytes + this.#unsentBytes + extraBytes);
      return true;
    } catch (error) {
      this.close(CLOSE.refused, messageOf(error));
      return false;
    }
  }

  /**
   * Bounds what is unsent. Node keeps a message until its callback, even if the system took it at once, so a burst
   * that never yields can hold far more than `bufferedAmount` says.
   */
  #enqueue(bytes: number, write: (sent: Sent) => void, done?: Sent): void {
    if (this.readyState === this.OPEN && this.#unsent >= MAX_UNSENT_MESSAGES) {
      this.close(CLOSE.refused, `the client is not reading: ${MAX_UNSENT_MESSAGES} messages wait for it`);
    }
    if (this.readyState === this.OPEN && this.#unsentBytes > MAX_UNSENT_BYTES) {
      this.close(CLOSE.refused, `the client is not reading fast enough: ${MAX_UNSENT_BYTES} bytes wait for it`);
    }
    if (this.readyState === this.OPEN) this.#charge(bytes);
    if (this.readyState !== this.OPEN) {
      done?.(new Error("the socket is closed"));
      return;
    }
    this.#unsent++;
    this.#unsentBytes += bytes;
    write((error) => {
      this.#unsent--;
      this.#unsentBytes -= bytes;
      this.#flushed++;
      this.#charge();
      done?.(error);
    });
  }
}

import { childController, type Deferred, deferred, onAbort } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { RpcError } from "../error.ts";
import type { Peer } from "../peer.ts";
import { toWireError } from "../wire/message.ts";
import { Credit } from "./credit.ts";
import {
  creditMethod,
  EVENT_COST,
  itemMethod,
  type StreamCredit,
  type StreamEvent,
  type StreamItem,
  type StreamOptions,
} from "./protocol.ts";

/** The most in one message. */
const BATCH_BYTES = 64 * 1024;

/** What may queue before a writer has to wait: enough to join tiny chunks, too little to add a delay. */
const QUEUED_BYTES = 8 * 1024;

/** The sending end of a flow-controlled stream. Once `signal` has fired, everything given to it is dropped. */
export interface StreamSender {
  /** Sends at once if there is credit, and else queues a copy. Wait for the promise before writing more. */
  write(chunk: Uint8Array): Promise<void>;
  /** Lets a `held` stream flow. */
  start(): void;
  /** Sends an event after the bytes so far. Of the events that wait with no bytes between, the latest of a kind wins. */
  post<Event extends StreamEvent>(event: Event): void;
  /** Ends the stream after everything queued, with a last value. */
  end(value?: unknown): void;
  /** Fails the stream after everything queued. */
  fail(error: Error): void;
  /** Fails the stream now, dropping what is queued. */
  abort(error: Error): void;
  /** Fires when the stream is over: its end was sent, the receiver cancelled, or the connection is gone. */
  readonly signal: AbortSignal;
}

export interface SenderOptions extends StreamOptions {
  /** The receiver is not there yet: send nothing until `start`, and queue up to a window meanwhile. */
  held?: boolean;
}

/** Opens the sending end of a stream. The other side calls `receiveStream` with the same options, and does so first. */
export function sendStream(peer: Peer, { id, window, lockstep, held = false }: SenderOptions): StreamSender {
  const over = childController(peer.signal);
  const method = itemMethod(id);
  const bytes = new ByteQueue();
  /** Each with the count of bytes written before it. */
  let events: { at: number; event: StreamEvent }[] = [];
  let sent = 0;
  const credit = new Credit(window, lockstep);
  let last: StreamItem | undefined;
  let room: Deferred | undefined;

  const hasRoom = (): boolean =>
    lockstep
      ? over.signal.aborted || (bytes.length === 0 && credit.inFlight === 0)
      : bytes.length < (held ? window : QUEUED_BYTES);
  const finish = (item: StreamItem): void => {
    if (over.signal.aborted) return;
    peer.notify(method, item);
    over.abort(new RpcError("closed", "The stream has ended"));
  };

  function flush(): void {
    while (!held && !over.signal.aborted) {
      const [next] = events;
      if (next?.at === sent) {
        if (credit.inFlight + EVENT_COST > window) break;
        credit.use(EVENT_COST);
        events.shift();
        peer.notify(method, { event: next.event });
      } else if (bytes.length > 0) {
        if (credit.room === 0 || (lockstep && credit.inFlight > 0)) break;
        const data = bytes.take(Math.min(credit.room, BATCH_BYTES, next ? next.at - sent : Infinity));
        credit.use(data.length);
        sent += data.length;
        peer.notify(method, { data });
      } else {
        if (last) finish(last);
        break;
      }
    }
    if (hasRoom()) {
      room?.resolve();
      room = undefined;
    }
  }

  const stopListening = peer.handle<StreamCredit | undefined>(creditMethod(id), (grant) => {
    if (grant?.cancel) over.abort(new RpcError("aborted", "The receiver cancelled the stream"));
    else if (Number.isInteger(grant?.bytes)) credit.restore(grant?.bytes ?? 0);
    flush();
  });
  onAbort(over.signal, () => {
    stopListening();
    bytes.take(bytes.length);
    room?.resolve();
  });

  return {
    async write(chunk) {
      if (last || over.signal.aborted) return;
      const leavesNow = !held && bytes.length === 0 && events.length === 0 && chunk.length <= credit.room;
      bytes.push(leavesNow ? chunk : new Uint8Array(chunk));
      flush();
      if (hasRoom()) return;
      room ??= deferred();
      await room.promise;
    },
    start() {
      held = false;
      flush();
    },
    post(event) {
      if (last || over.signal.aborted) return;
      const at = sent + bytes.length;
      events = events.filter((waiting) => waiting.at !== at || waiting.event.kind !== event.kind);
      events.push({ at, event });
      flush();
    },
    end(value) {
      last ??= { end: value ?? null };
      flush();
    },
    fail(error) {
      last ??= { error: toWireError(error) };
      flush();
    },
    abort: (error) => finish({ error: toWireError(error) }),
    signal: over.signal,
  };
}

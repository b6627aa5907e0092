import { pause } from "@pstdio/plumbing/async";
import { snapshot } from "../wire/copy.ts";
import { buildTransport, type Inbox, type Transport } from "./transport.ts";

/** After this many deliveries the event loop gets a turn. Two busy peers would otherwise starve timers and I/O. */
const DELIVERIES_PER_TURN = 512;

/** Two connected transports in one process. Like a real wire they are asynchronous and copy what they carry. */
export function memoryPair({
  latencyMs = 0,
}: {
  /** The delay in each direction, in milliseconds. The default is none. */
  latencyMs?: number;
} = {}): [Transport, Transport] {
  const inboxes: Inbox[] = [];
  const end = (side: number): Transport =>
    buildTransport((inbox) => {
      inboxes[side] = inbox;
      const deliver = (message: unknown): void => inboxes[1 - side]?.receive(message);
      const carry = latencyMs > 0 ? (message: unknown) => setTimeout(deliver, latencyMs, message) : promptly(deliver);
      return { send: (message) => void carry(snapshot(message)), release() {} };
    });
  return [end(0), end(1)];
}

function promptly(deliver: (message: unknown) => void): (message: unknown) => void {
  let queue: unknown[] = [];
  let deliveries = 0;
  const flush = (): void => {
    const batch = queue;
    queue = [];
    for (const message of batch) deliver(message);
  };
  return (message) => {
    if (queue.push(message) > 1) return;
    if (++deliveries % DELIVERIES_PER_TURN === 0) void pause(0).then(flush);
    else void Promise.resolve().then(flush);
  };
}

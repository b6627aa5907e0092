import { RpcError } from "./error.ts";
import { SILENCE_TIMEOUT_MS } from "./limits.ts";
import type { Peer } from "./peer.ts";
import { type Counted, TRAFFIC } from "./traffic.ts";

/** The other side need not know this method, because the error for an unknown method is a sign of life too. */
const PING = "$/ping";
const TICK_MS = 500;
const PING_AFTER_MS = 2000;
/**
 * A ping queues behind whatever was sent before it, so a large upload extends the deadline. We assume that the link
 * carries at least `bytesPerMs`, and allow for at most one piece of input.
 */
const UPLOAD = { bytesPerMs: 8, mostBytes: 512 * 1024, ignoredBytes: 16 * 1024 };

// Keep the real timers, so that a test's fake ones do not outrun a real wire.
const [realSetInterval, realClearInterval] = [setInterval, clearInterval];

/**
 * Pings a peer that has gone quiet, and calls back on every tick once it has been silent for too long. It counts ticks
 * and not time, so that a laptop's sleep or a pause of this process is not mistaken for silence.
 */
export function onSilence(peer: Peer, callback: () => void): void {
  const traffic = (peer as Counted)[TRAFFIC];
  if (!traffic) return;
  let [received, silentMs, confirmedBytes] = [0, 0, 0];
  let ping: { sentBytes: number } | undefined;

  const timer = realSetInterval(() => {
    const { received: total, sentBytes = 0 } = traffic();
    silentMs = total === received ? silentMs + TICK_MS : 0;
    received = total;
    if (!ping && (silentMs >= PING_AFTER_MS || sentBytes - confirmedBytes > UPLOAD.ignoredBytes)) {
      ping = { sentBytes };
      const answered = (): void => {
        [confirmedBytes, ping] = [sentBytes, undefined];
      };
      peer.call(PING).then(answered, answered);
    }
    const aheadBytes = Math.min((ping?.sentBytes ?? 0) - confirmedBytes, UPLOAD.mostBytes) - UPLOAD.ignoredBytes;
    if (silentMs >= SILENCE_TIMEOUT_MS + Math.max(0, aheadBytes) / UPLOAD.bytesPerMs) callback();
  }, TICK_MS);
  // In Node, watching must not keep the process alive.
  Object(timer).unref?.();
  void peer.closed.then(() => realClearInterval(timer));
}

/** Closes the peer with the reason `silent` if the other side sends nothing for 13 s. It returns the peer. */
export function closeOnSilence(peer: Peer): Peer {
  const problem = `The other side has sent nothing for ${SILENCE_TIMEOUT_MS / 1000} s`;
  onSilence(peer, () => peer.close(new RpcError("closed", problem, undefined, "silent")));
  return peer;
}

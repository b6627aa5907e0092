import { RpcError } from "../error.ts";
import { SILENCE_TIMEOUT_MS } from "../limits.ts";
import type { Peer } from "../peer.ts";
import { type Counted, TRAFFIC } from "./traffic.ts";

/** No side needs to know this method: the refusal of an unknown one is an answer too. */
const PING = "$/ping";
const TICK_MS = 500;
const PING_AFTER_MS = 2000;
/** A ping waits behind what was sent before it. That is allowed to leave this slowly, up to the largest piece of input. */
const UPLOAD = { bytesPerMs: 8, mostBytes: 512 * 1024, ignoredBytes: 16 * 1024 };

// Taken now, so that a test's fake timers do not outrun a real wire.
const [realSetInterval, realClearInterval] = [setInterval, clearInterval];

/**
 * Pings a peer that has gone quiet, and calls back for as long as it then stays silent. It counts its own ticks and
 * not the time, so that neither a laptop's sleep nor a pause of this process can pass for the other side's silence.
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

/** Closes the peer if the other side goes silent, so that its calls end. */
export function closeOnSilence(peer: Peer): Peer {
  const problem = `The other side has sent nothing for ${SILENCE_TIMEOUT_MS / 1000} s`;
  onSilence(peer, () => peer.close(new RpcError("closed", problem, undefined, "silent")));
  return peer;
}

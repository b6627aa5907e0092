import { type HostCaller, type HostMethod, type ParamsOf, RECONNECT_TIMEOUT_MS, type ResultOf } from "@pstdio/contract";
import { wireName } from "@pstdio/contract/internal/session";
import { type CallOptions, isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { ignorable, onAbort, pause, unlessAborted } from "@pstdio/rpc/internal/async";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { closeOnSilence } from "@pstdio/rpc/internal/silence";

const FIRST_RETRY_MS = 25;
const LONGEST_RETRY_MS = 5000;

/** A client's way to its host: one peer, or a function that makes another whenever the last is lost. */
export class Link implements HostCaller {
  readonly #connect: (() => Peer) | undefined;
  readonly #life = new AbortController();
  #peer: Peer;
  #next: Promise<Peer> | undefined;
  #hasManualClock: Promise<boolean> | undefined;
  /** Attempts since the host last answered, and when the first of them began. */
  #outage: { attempts: number; since: number } | undefined;

  constructor(source: Peer | (() => Peer)) {
    this.#connect = typeof source === "function" ? () => closeOnSilence(source()) : undefined;
    this.#peer = this.#connect ? this.#connect() : (source as Peer);
  }

  /** Whether a lost connection is followed by another. */
  get reconnects(): boolean {
    return this.#connect !== undefined && !this.#life.signal.aborted;
  }

  /** One attempt. A call that is in flight when the connection drops rejects with `closed`, and is never sent again. */
  call<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
    options?: CallOptions<ResultOf<Method>>,
  ): Promise<ResultOf<Method>> {
    const peer = this.#current();
    const send = (to: Peer): Promise<ResultOf<Method>> => to.call(wireName(method, params), params, options);
    return peer instanceof Promise ? peer.then(send) : send(peer);
  }

  /** Calls back after `ms`, unless `signal` fires first. On a mock host with a manual clock, that clock counts them. */
  async after(ms: number, signal: AbortSignal, callback: () => void): Promise<void> {
    const startTimer = (): (() => void) => {
      const timer = setTimeout(callback, ms);
      const stop = (): void => clearTimeout(timer);
      onAbort(signal, stop);
      return stop;
    };
    // Started first, so that a host which does not answer cannot keep a wait from ending.
    const stopTimer = startTimer();
    this.#hasManualClock ??= this.call("clock.describe", {}).then(
      ({ isManual }) => isManual,
      () => false,
    );
    if (!(await this.#hasManualClock) || signal.aborted) return;
    stopTimer();
    await this.call("clock.wait", { ms }, { signal }).then(callback, startTimer);
  }

  /** Runs something that is safe to repeat, again on each new connection, until it settles for another reason. */
  async persist<Result>(
    attempt: (host: HostCaller, peer: Peer) => Promise<Result>,
    signal?: AbortSignal,
    { outwaitsKeeper = false } = {},
  ): Promise<Result> {
    const began = performance.now();
    while (true) {
      let otherSide: AbortSignal | undefined;
      try {
        const current = this.#current();
        // Not awaited without need: a handler added before a write must be following before that write.
        const peer = current instanceof Promise ? await unlessAborted(current, signal) : current;
        otherSide = peer.signal;
        return await attempt(peer, peer);
      } catch (error) {
        const isKeeperSilent = isRpcError(error, "unavailable") && error.reason === "silent";
        if (outwaitsKeeper && isKeeperSilent && !signal?.aborted) continue;
        const wasLost = this.#connect && (otherSide?.aborted ?? true) && !this.#life.signal.aborted;
        const downFor = performance.now() - Math.max(began, this.#outage?.since ?? Infinity);
        if (!wasLost || signal?.aborted || downFor > RECONNECT_TIMEOUT_MS) throw error;
      }
    }
  }

  /** Stops reconnecting, and closes a peer that this made. One that it was given stays its owner's. */
  close(): void {
    if (!this.#connect) return;
    this.#life.abort(new RpcError("closed", "The terminal client is closed"));
    this.#peer.close();
  }

  /** It reconnects only when something needs the host, so an idle client keeps no process alive. */
  #current(): Peer | Promise<Peer> {
    if (!this.#connect || this.#life.signal.aborted) return this.#peer;
    if (!this.#next && this.#peer.signal.aborted) {
      const next = ignorable(this.#reconnect(this.#connect));
      // First in line, so that the calls which waited go out ahead of any made from now on.
      const clear = (): void => {
        this.#next = undefined;
      };
      next.then(clear, clear);
      this.#next = next;
    }
    return this.#next ?? this.#peer;
  }

  async #reconnect(connect: () => Peer): Promise<Peer> {
    this.#outage ??= { attempts: 0, since: performance.now() };
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#outage.attempts++, LONGEST_RETRY_MS);
    // Spread out, so that the clients of a restarted host do not all return at once.
    await pause(delay * (0.5 + Math.random() / 2), this.#life.signal);
    try {
      this.#peer = connect();
    } catch (error) {
      throw new RpcError("closed", `Could not reconnect: ${messageOf(error)}`);
    }
    const answered = (): void => {
      this.#outage = undefined;
    };
    this.#peer.call("environment.get", {}).then(answered, () => {});
    return this.#peer;
  }
}

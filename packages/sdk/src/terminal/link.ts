import { type HostCaller, type HostMethod, type ParamsOf, RECONNECT_TIMEOUT_MS, type ResultOf } from "@pstdio/contract";
import { ignorable, onAbort, pause, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { type CallOptions, closeOnSilence, isRpcError, type Peer, RpcError } from "@pstdio/rpc";

const FIRST_RETRY_MS = 25;
const LONGEST_RETRY_MS = 5000;

/** A client's connection to its host. Given a function, it makes a new peer whenever the last one is lost. */
export class Link implements HostCaller {
  readonly #connect: (() => Peer) | undefined;
  readonly #life = new AbortController();
  readonly #giveUpMs: number;
  #peer: Peer;
  #next: Promise<Peer> | undefined;
  #hasManualClock: Promise<boolean> | undefined;
  /** How many times it has tried to connect since the host last answered, and when it began trying. */
  #outage: { attempts: number; since: number } | undefined;

  constructor(source: Peer | (() => Peer), giveUpMs: number = RECONNECT_TIMEOUT_MS) {
    this.#giveUpMs = giveUpMs;
    this.#connect = typeof source === "function" ? () => closeOnSilence(source()) : undefined;
    this.#peer = this.#connect ? this.#connect() : (source as Peer);
  }

  /** Whether a lost connection is followed by another. */
  get reconnects(): boolean {
    return this.#connect !== undefined && !this.#life.signal.aborted;
  }

  /** Makes a call once. If the connection drops meanwhile, the call rejects with `closed` and is not sent again. */
  call<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
    options?: CallOptions<ResultOf<Method>>,
  ): Promise<ResultOf<Method>> {
    return this.once((host) => host.call(method, params, options));
  }

  /** Runs `attempt` once, on one connection. It is for calls and streams that belong together. */
  once<Result>(attempt: (host: HostCaller, peer: Peer) => Promise<Result>): Promise<Result> {
    const peer = this.#current();
    return peer instanceof Promise ? peer.then((next) => attempt(next, next)) : attempt(peer, peer);
  }

  /**
   * Calls back after `ms`, unless `signal` fires first. If the host has a manual clock, that clock measures the time.
   */
  async after(ms: number, signal: AbortSignal, callback: () => void): Promise<void> {
    const startTimer = (): (() => void) => {
      const timer = setTimeout(callback, ms);
      const stop = (): void => clearTimeout(timer);
      onAbort(signal, stop);
      return stop;
    };
    // Start a real timer first, so that a wait still ends if the host never answers.
    const stopTimer = startTimer();
    this.#hasManualClock ??= this.call("clock.describe", {}).then(
      ({ isManual }) => isManual,
      () => false,
    );
    if (!(await this.#hasManualClock) || signal.aborted) return;
    stopTimer();
    await this.call("clock.wait", { ms }, { signal }).then(callback, startTimer);
  }

  /**
   * Runs `attempt`, which must be safe to repeat, and runs it again each time that the connection is lost. With
   * `outwaitsKeeper`, it also repeats while the keeper is not answering.
   */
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
        // Await only when reconnecting, so that a handler which is added before a write reaches the host before it.
        const peer = current instanceof Promise ? await unlessAborted(current, signal) : current;
        otherSide = peer.signal;
        return await attempt(peer, peer);
      } catch (error) {
        const isKeeperSilent = isRpcError(error, "unavailable") && error.reason === "silent";
        if (outwaitsKeeper && isKeeperSilent && !signal?.aborted) continue;
        const wasLost = this.#connect && (otherSide?.aborted ?? true) && !this.#life.signal.aborted;
        const downFor = performance.now() - Math.max(began, this.#outage?.since ?? Infinity);
        if (!wasLost || signal?.aborted || downFor > this.#giveUpMs) throw error;
      }
    }
  }

  /** Stops reconnecting, and closes the peer if this link made it. */
  close(): void {
    if (!this.#connect) return;
    this.#life.abort(new RpcError("closed", "The terminal client is closed"));
    this.#peer.close();
  }

  /** The peer to use now. It reconnects only on demand, so that an idle client keeps no process alive. */
  #current(): Peer | Promise<Peer> {
    if (!this.#connect || this.#life.signal.aborted) return this.#peer;
    if (!this.#next && this.#peer.signal.aborted) {
      const next = ignorable(this.#reconnect(this.#connect));
      // Register this first, so that the calls which have waited go out ahead of any new ones.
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
    // Add jitter, so that the clients of a restarted host do not all return at once.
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

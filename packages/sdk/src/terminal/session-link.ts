import type { MethodWith, ParamsOf, ResultOf, SessionMethod } from "@pstdio/contract";
import { childController, Handlers, ignorable, pause } from "@pstdio/plumbing/async";
import { RpcError, toRpcError } from "@pstdio/rpc";
import type { Link } from "./link.ts";
import type { ReadOptions, ReadResult } from "./terminal-handle.ts";

// Clients do not ship the table of methods, so its declarations decide at compile time how a method can be called.
type Changing = SessionMethod & MethodWith<{ kind: "input" | "manages" }>;
type Reading = (SessionMethod | "terminal.timeline") & MethodWith<{ kind: "reads" }>;
type Listening = Reading & MethodWith<{ listens: unknown }>;

type Fields<Method extends Changing | Reading> = Omit<ParamsOf<Method>, "id">;

/** What the parts of one handle share: calls on its session, and a signal that fires when it is detached. */
export class SessionLink {
  readonly id: string;
  readonly link: Link;
  readonly errors = new Handlers<[RpcError]>();
  /** Fires on `key("ctrl+c")`, which cancels the turns that this handle has queued but not yet sent. */
  readonly interrupts = new Handlers<[]>();
  /**
   * Whether `spawn` has only just resolved, so that a handler added now should start from the first byte. It ends with
   * that task, or earlier if the host answers a call or sends output.
   */
  isAtStart: boolean;
  /** Resolves after the task in which the handle was made. */
  readonly started: Promise<void>;
  readonly #life = new AbortController();
  #reported: RpcError | undefined;
  readonly #leaveStart = (): void => {
    this.isAtStart = false;
  };

  constructor(link: Link, id: string, { isNew = false } = {}) {
    this.link = link;
    this.id = id;
    this.isAtStart = isNew;
    this.started = pause(0).then(this.#leaveStart);
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** Makes a call that changes something, once. Its promise causes no unhandled rejection if the app ignores it. */
  send<Method extends Changing>(
    method: Method,
    fields: Fields<Method>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Method>> {
    if (this.signal.aborted) return ignorable(Promise.reject(this.signal.reason));
    const answer = this.link.call(method, { ...fields, id: this.id } as ParamsOf<Method>, { signal });
    answer.then(this.#leaveStart, this.#leaveStart);
    return answer;
  }

  /** Makes a call that only reads, and repeats it after a reconnection. Detaching ends it. */
  ask<Method extends Reading>(method: Method, fields: Fields<Method>, signal?: AbortSignal): Promise<ResultOf<Method>> {
    return ignorable(this.#repeat(method, fields, signal, false).finally(this.#leaveStart));
  }

  /** Like `ask`, for one of the handle's `on…` methods. It also waits for a keeper that is not answering. */
  listen<Method extends Listening>(
    method: Method,
    fields: Fields<Method>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Method>> {
    return this.#repeat(method, fields, signal, true);
  }

  /** Runs `listen` until it ends, `stop` is called or the handle is detached. Its failure goes to `onError`. */
  subscribe(listen: (signal: AbortSignal) => Promise<void>): { done: Promise<void>; stop(): void } {
    const subscription = childController(this.signal);
    const stop = (): void => subscription.abort();
    const done = listen(subscription.signal)
      .catch((error) => subscription.signal.aborted || this.report(error))
      .then(stop);
    return { done, stop };
  }

  readonly read = ({ since, maxChars, signal }: ReadOptions = {}): Promise<ReadResult> =>
    this.ask("terminal.read", { since, maxChars }, signal);

  /** Passes a background failure to the `onError` handlers. A repeat of the last message is dropped. */
  report(thrown: unknown): void {
    const error = toRpcError(thrown);
    if (this.signal.aborted || error.message === this.#reported?.message) return;
    this.#reported = error;
    this.errors.emit(error);
  }

  detach(): void {
    this.#life.abort(new RpcError("closed", "The handle has been detached"));
  }

  #repeat<Method extends Reading>(
    method: Method,
    fields: Fields<Method>,
    signal: AbortSignal | undefined,
    outwaitsKeeper: boolean,
  ): Promise<ResultOf<Method>> {
    const params = { ...fields, id: this.id } as ParamsOf<Method>;
    const asking = childController(this.signal, signal);
    return this.link
      .persist((host) => host.call(method, params, asking), asking.signal, { outwaitsKeeper })
      .catch((error) => Promise.reject(this.signal.aborted ? this.signal.reason : error))
      .finally(() => asking.abort(null));
  }
}

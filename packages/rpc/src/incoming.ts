import { isThenable } from "@pstdio/plumbing/async";
import { abortedError, RpcError } from "./error.ts";
import { MAX_CALL_BYTES_IN_PROGRESS, MAX_CALLS_IN_PROGRESS } from "./limits.ts";
import { type Message, toWireError } from "./wire/message.ts";

/** What a handler is given beside the params of a call. */
export interface CallContext {
  /** Fires when the caller aborts or the connection ends. */
  readonly signal: AbortSignal;
  /** An estimate of the bytes that the call's message holds in memory. */
  readonly weight: number;
}

/** The options of `peer.handle`. */
export interface HandleOptions {
  /**
   * Return `true` for a call that releases something, such as a close. It is then served even when the peer has so many
   * calls in progress that it refuses others with `busy`.
   */
  neverBusy?(params: unknown): boolean;
}

type Handler = (params: never, context: CallContext) => unknown;

class Call implements CallContext {
  readonly weight: number;
  #controller: AbortController | undefined;

  constructor(weight: number) {
    this.weight = weight;
  }

  // The signal is made on demand, because most handlers never use it and it costs more than the rest of a call.
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  abort(reason: RpcError): void {
    this.#controller ??= new AbortController();
    this.#controller.abort(reason);
  }
}

/** A peer's handlers, and the calls that they are serving. */
export class IncomingCalls {
  readonly #send: (message: Message) => void;
  readonly #close: (reason: Error) => void;
  readonly #handlers = new Map<string, { handler: Handler } & HandleOptions>();
  /** The calls in progress, by their ids. A notification has no id, so it is its own key. */
  readonly #running = new Map<unknown, Call>();
  #runningBytes = 0;

  constructor(send: (message: Message) => void, close: (reason: Error) => void) {
    this.#send = send;
    this.#close = close;
  }

  handle(method: string, handler: Handler, options?: HandleOptions): () => void {
    const entry = { handler, ...options };
    this.#handlers.set(method, entry);
    return () => {
      if (this.#handlers.get(method) === entry) this.#handlers.delete(method);
    };
  }

  start(method: string, { id, params }: Message, weight: number): void {
    const entry = this.#handlers.get(method);
    if (!entry) return this.#fail(id, new RpcError("unavailable", `Unknown method: ${method.slice(0, 100)}`));
    if (this.#running.has(id)) return this.#close(new RpcError("invalid", "Bad message: its id is already in use"));

    const load = Math.max(
      (this.#running.size + 1) / MAX_CALLS_IN_PROGRESS,
      (this.#runningBytes + weight) / MAX_CALL_BYTES_IN_PROGRESS,
    );
    if (load > 1) {
      const limit = `at most ${MAX_CALLS_IN_PROGRESS}, of ${MAX_CALL_BYTES_IN_PROGRESS} bytes in all`;
      const busy = new RpcError("busy", `Too many calls in progress: ${limit}`);
      if (id !== undefined && !entry.neverBusy?.(params)) return this.#fail(id, busy);
      // Notifications and closes cannot be refused, so a flood of them costs the connection.
      if (load > 2) return this.#close(busy);
    }

    const call = new Call(weight);
    const key = id ?? call;
    this.#running.set(key, call);
    this.#runningBytes += weight;
    const finish = (): boolean => {
      this.#runningBytes -= weight;
      // A caller that has gone gets no answer, since the page that replaced it may be using the same id.
      return this.#running.get(key) === call && this.#running.delete(key);
    };
    const succeed = (result: unknown): void => {
      if (finish()) this.#answer(id, result);
    };
    const fail = (error: unknown): void => {
      if (finish()) this.#fail(id, error);
    };

    let result: unknown;
    try {
      result = entry.handler(params as never, call);
    } catch (error) {
      return fail(error);
    }
    if (isThenable(result)) result.then(succeed, fail);
    else succeed(result);
  }

  cancel(id: unknown): void {
    this.#running.get(id)?.abort(abortedError());
  }

  abortAll(reason: RpcError): void {
    const calls = [...this.#running.values()];
    this.#running.clear();
    for (const call of calls) call.abort(reason);
  }

  #answer(id: Message["id"], result: unknown): void {
    if (id === undefined) return;
    try {
      this.#send({ jsonrpc: "2.0", id, result: result ?? null });
    } catch (error) {
      this.#fail(id, error);
    }
  }

  #fail(id: Message["id"], thrown: unknown): void {
    if (id === undefined) return;
    const error = toWireError(thrown);
    try {
      this.#send({ jsonrpc: "2.0", id, error });
    } catch {
      // The error's own data cannot be sent, so send the rest without it.
      const { code, reason } = Object(error.data);
      const data = typeof reason === "string" ? { code, reason: reason.slice(0, 100) } : { code };
      this.#send({ jsonrpc: "2.0", id, error: { ...error, data } });
    }
  }
}

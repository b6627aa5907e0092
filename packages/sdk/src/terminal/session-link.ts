import type { ParamsOf, ResultOf } from "@pstdio/contract";
import { onlyListens, type SessionMethod, wireName } from "@pstdio/contract/internal/session";
import { RpcError } from "@pstdio/rpc";
import { childController, Handlers, ignorable, pause } from "@pstdio/rpc/internal/async";
import { toRpcError } from "@pstdio/rpc/internal/errors";
import type { Link } from "./link.ts";
import type { ReadOptions, ReadResult } from "./transcript.ts";

type Fields<Method extends SessionMethod> = Omit<ParamsOf<Method>, "id">;

/** What the parts of one handle share: its session, and a life that ends when it is detached. */
export class SessionLink {
  readonly id: string;
  readonly link: Link;
  readonly errors = new Handlers<[RpcError]>();
  /** Fires on `key("ctrl+c")`, which overtakes the turns that this handle has not yet sent. */
  readonly interrupts = new Handlers<[]>();
  /** Whether a handler added now was added as soon as `spawn` resolved: in that turn, and before any news. */
  isAtStart: boolean;
  /** Resolves when that turn is over. */
  readonly started: Promise<void>;
  readonly #life = new AbortController();
  #reported: RpcError | undefined;

  constructor(link: Link, id: string, { isNew = false } = {}) {
    this.link = link;
    this.id = id;
    this.isAtStart = isNew;
    this.started = pause(0).then(() => {
      this.isAtStart = false;
    });
  }

  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** One attempt, whose promise the app need not await. */
  call<Method extends SessionMethod>(
    method: Method,
    fields: Fields<Method>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Method>> {
    if (this.signal.aborted) return ignorable(Promise.reject(this.signal.reason));
    const answer = this.link.call(method, { ...fields, id: this.id } as ParamsOf<Method>, { signal });
    const heard = (): void => {
      this.isAtStart = false;
    };
    answer.then(heard, heard);
    return answer;
  }

  /** A call that only waits or reads, and so is repeated across reconnections. Detaching ends it. */
  watch<Method extends SessionMethod>(
    method: Method,
    fields: Fields<Method>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Method>> {
    const params = { ...fields, id: this.id } as ParamsOf<Method>;
    const watching = childController(this.signal, signal);
    return this.link
      .persist((host) => host.call(wireName(method, params), params, watching), watching.signal, {
        outwaitsKeeper: onlyListens(method, params),
      })
      .catch((error) => Promise.reject(this.signal.aborted ? this.signal.reason : error))
      .finally(() => watching.abort());
  }

  readonly read = ({ since, maxChars, signal }: ReadOptions = {}): Promise<ReadResult> =>
    this.watch("terminal.read", { since, maxChars }, signal);

  /** Tells the app of a failure in something that it does not await. One cause is told once. */
  report(thrown: unknown): void {
    const error = toRpcError(thrown);
    if (this.signal.aborted || error.message === this.#reported?.message) return;
    this.#reported = error;
    this.errors.emit(error);
  }

  detach(): void {
    this.#life.abort(new RpcError("closed", "The handle has been detached"));
  }
}

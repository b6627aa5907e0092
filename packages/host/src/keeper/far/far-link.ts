import {
  type HostMethod,
  OUTPUT_WINDOW_BYTES,
  type ParamsOf,
  type ResultOf,
  type SessionInfo,
  SILENCE_TIMEOUT_MS,
} from "@pstdio/contract";
import { hostMethods, type MethodDeclaration, outputStream, parse } from "@pstdio/contract/schemas";
import { childController, ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, type Peer, RpcError, relayStream, type StreamEvent } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../../clock.ts";
import { type Access, grantFor } from "../access.ts";
import { type FarKeeper, unreachable } from "./far-keeper.ts";
import { KnownSessions } from "./known-sessions.ts";

/** How long a keeper has for a call that depends neither on a program nor on a person. */
const ANSWER_MS = 60_000;
/** These have no deadline, because they wait behind earlier input, which a program may leave unread. */
const BEHIND_INPUT: HostMethod[] = ["terminal.settled", "terminal.resize"];
/** How long a list waits for a link, before it shows what was last heard. */
const LIST_LINK_MS = 2000;

/** The gap before a call is repeated, in case the keeper drops every connection that makes it. */
const REPEAT_MS = 100;

type Described = ResultOf<"terminal.describe">;

interface Patience {
  signal?: AbortSignal | undefined;
  /** Rejects at once if an attempt to make the link fails, and does not try again. */
  triesOnce?: boolean;
}

/**
 * One guest's connection to the keeper on its device, for as long as it has that device and its access. The far side
 * belongs to its user, so all that it sends is checked.
 */
export class FarLink {
  readonly keeper: FarKeeper;
  readonly hold: AbortSignal;
  readonly #access: Access;
  readonly #clock: Clock;
  readonly #known: KnownSessions;
  #peer: Peer | undefined;
  #attempt: Promise<Peer> | undefined;
  /** How many calls are waiting for the link. A new one joins them even if it has just opened, or it would overtake. */
  #waiting = 0;

  constructor(keeper: FarKeeper, access: Access, clock: Clock) {
    this.keeper = keeper;
    this.hold = access.hold();
    this.#access = access;
    this.#clock = clock;
    this.#known = keeper.known(access.isOperator() ? undefined : access.appId);
  }

  knows(id: string): boolean {
    return this.#known.has(id);
  }

  /** Passes a call on, and with it the stream that it opens. One that only reads is repeated if the link is lost. */
  async forward<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
    { signal, triesOnce }: Patience = {},
  ): Promise<ResultOf<Method>> {
    const { kind, listens }: MethodDeclaration = hostMethods[method];
    // These wait for the link without a limit: a wait has its own timeout, and a subscription should never time out.
    const outlastsLink = method === "terminal.wait" || listens?.(params) === true;
    const asking = childController(this.hold, signal);
    const giveUpAt = outlastsLink ? Infinity : this.#clock.elapsed() + (triesOnce ? ANSWER_MS : SILENCE_TIMEOUT_MS);
    if (!outlastsLink && kind !== "input" && !BEHIND_INPUT.includes(method)) {
      const late = (): void => asking.abort(new RpcError("timeout", "The keeper on the device did not answer"));
      onAbort(asking.signal, this.#clock.after(ANSWER_MS + (Object(params).graceMs ?? 0), late));
    }
    try {
      while (true) {
        let peer = this.#waiting === 0 ? this.#openPeer : undefined;
        if (!peer) {
          this.#waiting++;
          try {
            peer = await this.#untilLinked(asking.signal, giveUpAt, triesOnce);
          } finally {
            this.#waiting--;
          }
        }
        try {
          return await this.#call(peer, method, params, asking.signal);
        } catch (error) {
          asking.signal.throwIfAborted();
          if (!peer.signal.aborted) throw error;
          // Input may have arrived. The guest opens a stream again, since only it knows how much of that it has.
          const mayRepeat = kind === "reads" && !("stream" in params) && this.#clock.elapsed() < giveUpAt;
          if (!mayRepeat || triesOnce) throw this.#loss(peer);
          await this.#clock.pause(REPEAT_MS, asking.signal);
        }
      }
    } finally {
      asking.abort(null);
    }
  }

  async spawn(params: ParamsOf<"terminal.spawn">, signal: AbortSignal): Promise<ResultOf<"terminal.spawn">> {
    const started = await this.forward("terminal.spawn", params, { signal, triesOnce: true });
    // The session must be listed even if the link is lost before the next list.
    if (started) await this.describe(started.id).catch(() => {});
    return started;
  }

  async describe(id: string): Promise<Described> {
    const heard = this.#known.unreached(id);
    // The history's length is unknown without the link. A length of 0 would pass an empty history off as the whole.
    const unreached = heard && { ...heard, end: Number.MAX_SAFE_INTEGER };
    return this.#unlessUnreached(unreached, async (): Promise<Described> => {
      const described = await this.forward("terminal.describe", { id }, { triesOnce: heard !== undefined });
      if (!described) {
        this.#known.delete(id);
        return null;
      }
      const { end, ...info } = this.#owned({ ...described, id });
      this.#known.add(info);
      return { ...info, end };
    });
  }

  list(): Promise<SessionInfo[]> {
    const known = this.#known;
    const heard = known.hasHeard ? known.all().map(({ id }) => known.unreached(id) as SessionInfo) : undefined;
    return this.#unlessUnreached(heard, async () => {
      const listed = new KnownSessions();
      const giveUpAt = this.#clock.elapsed() + ANSWER_MS;
      for (let [skip, more] = [0, true]; more; ) {
        const page = await this.forward("terminal.list", { skip }, { triesOnce: true });
        const hasNew = page.sessions.some(({ id }) => !listed.has(id));
        if (page.more && (!hasNew || this.#clock.elapsed() > giveUpAt))
          throw new RpcError("failed", "The keeper on the device gives a list that never ends");
        for (const session of page.sessions) listed.add(this.#owned(session));
        [skip, more] = [skip + page.sessions.length, page.more];
      }
      known.replaceWith(listed);
      return listed.all();
    });
  }

  /** The folder that each shell is in now, or `undefined` if the keeper cannot say at present. */
  async folders(): Promise<Map<string, string> | undefined> {
    if (!this.#openPeer) return undefined;
    const shells = await this.forward("terminal.folders", {}, { triesOnce: true }).catch(() => undefined);
    return shells && new Map(shells.map(({ id, cwd }) => [id, cwd]));
  }

  /** Gives what was `heard` earlier, if there is such a thing, in place of an answer that cannot be had now. */
  async #unlessUnreached<Answer>(heard: Answer | undefined, ask: () => Promise<Answer>): Promise<Answer> {
    if (heard === undefined) return ask();
    if (!this.#openPeer) await settlesWithin(this.#clock, LIST_LINK_MS, this.#connect());
    if (!this.#openPeer) return heard;
    return ask().catch((error) =>
      isRpcError(error) && error.reason === "unreachable" ? heard : Promise.reject(error),
    );
  }

  /** Takes a session's app from the grant. The keeper's claim is believed only for an operator, who sees every app. */
  #owned<Info extends SessionInfo>(info: Info): Info {
    return this.#access.isOperator() ? info : { ...info, appId: this.#access.appId };
  }

  async #call<Method extends HostMethod>(
    peer: Peer,
    method: Method,
    params: ParamsOf<Method>,
    signal: AbortSignal,
  ): Promise<ResultOf<Method>> {
    const { stream } = params as { stream?: string };
    const stopRelaying = stream === undefined ? undefined : this.#relay(peer, stream);
    // A program that starts after its caller has given up belongs to nobody.
    const discard =
      method === "terminal.spawn"
        ? (late: unknown): unknown => late && ignorable(peer.call("terminal.kill", { id: Object(late).id }))
        : undefined;
    try {
      const answer = await peer.call(method, params, { signal, discard });
      return checked(hostMethods[method].result, answer, `answer to ${method}`) as ResultOf<Method>;
    } catch (error) {
      stopRelaying?.();
      throw error;
    }
  }

  #relay(peer: Peer, stream: string): () => void {
    return relayStream(peer, this.#access.peer, stream, () => this.#loss(peer), {
      window: OUTPUT_WINDOW_BYTES,
      event: checkedEvent,
      end: (value) => checked(outputStream.end, value, "exit"),
      done: this.#access.takeStream().release,
    });
  }

  #loss(peer: Peer): Error {
    if (this.hold.aborted) return this.hold.reason;
    return unreachable(`Lost the link to the keeper on the device: ${messageOf(peer.signal.reason)}`);
  }

  get #openPeer(): Peer | undefined {
    return this.#peer?.signal.aborted ? undefined : this.#peer;
  }

  /** Waiting calls share each attempt, so they go out in the order in which they came. */
  async #untilLinked(signal: AbortSignal, giveUpAt: number, triesOnce = false): Promise<Peer> {
    const waiting = childController(signal);
    let cause = unreachable("Cannot reach the keeper on the device: it has not answered yet");
    if (giveUpAt < Infinity)
      onAbort(
        waiting.signal,
        this.#clock.after(giveUpAt - this.#clock.elapsed(), () => waiting.abort(cause)),
      );
    try {
      while (true) {
        try {
          return await unlessAborted(this.#connect(), waiting.signal);
        } catch (error) {
          if (triesOnce || waiting.signal.aborted || isRpcError(error, "denied")) throw error;
          cause = error as RpcError;
        }
      }
    } finally {
      waiting.abort(null);
    }
  }

  #connect(): Promise<Peer> {
    const open = this.#openPeer;
    if (open) return Promise.resolve(open);
    this.#attempt ??= ignorable(
      this.keeper
        .connect(grantFor(this.#access), { signal: this.hold })
        .then((peer) => {
          void peer.closed.then(onAbort(this.hold, () => peer.close(this.hold.reason)));
          this.#peer = peer;
          return peer;
        })
        .finally(() => {
          this.#attempt = undefined;
        }),
    );
    return this.#attempt;
  }
}

/** A bad value is the keeper's fault and not the guest's, so its code is `failed`. */
function checked(schema: Parameters<typeof parse>[0], value: unknown, what: string): unknown {
  try {
    return parse(schema, value, "it");
  } catch (error) {
    throw new RpcError("failed", `The keeper on the device sent a bad ${what}: ${messageOf(error)}`);
  }
}

/** An event that only a newer keeper knows goes on empty, since it has used some of the stream's credit. */
function checkedEvent(event: StreamEvent): StreamEvent {
  const { events } = outputStream;
  if (!Object.hasOwn(events, event.kind)) return { kind: "unknown" };
  return { ...Object(checked(events[event.kind as keyof typeof events], event, "event")), kind: event.kind };
}

/** Gives a function that finds a guest's link to the keeper on its present device, if that has one. */
export function farLinkOf(
  access: Access,
  keeperOf: (device: ReturnType<Access["device"]>) => FarKeeper | undefined,
  clock: Clock,
): () => FarLink | undefined {
  let link: FarLink | undefined;
  return () => {
    const keeper = keeperOf(access.device());
    if (!link || link.hold.aborted || link.keeper !== keeper) link = keeper && new FarLink(keeper, access, clock);
    return link;
  };
}

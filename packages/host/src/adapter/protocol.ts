import {
  type Channel,
  CONNECT_TIMEOUT_MS,
  MAX_CALLS_IN_PROGRESS,
  MAX_CHUNK_BYTES,
  type OpenRequest,
} from "@pstdio/contract";
import { adapterMethods, channelMembers, parse } from "@pstdio/contract/schemas";
import { messageOf } from "@pstdio/plumbing/errors";
import { type Peer, RpcError, type StreamOptions, toRpcError } from "@pstdio/rpc";
import { settlesWithin, systemClock } from "../clock.ts";

/** What a schema gives. This package does not depend on zod, so it cannot use zod's own name for that. */
type Parsed<Schema> = Schema extends { _zod: { output: infer Output } } ? Output : never;

export type AdapterMethod = keyof typeof adapterMethods;
export type AdapterParams<Method extends AdapterMethod> = Parsed<(typeof adapterMethods)[Method]["params"]>;
export type AdapterResult<Method extends AdapterMethod> = Parsed<(typeof adapterMethods)[Method]["result"]>;

/** Each member of `Channel` that is a call, with its method and the names of its arguments. */
export const CHANNEL_CALLS = Object.entries(channelMembers.calls).map(([member, call]) => ({
  member: member as keyof typeof channelMembers.calls,
  method: `adapter.${member as keyof typeof channelMembers.calls}` as const,
  argumentNames: Object.keys(call.params.shape).filter((name) => name !== "id"),
  hasResult: !call.result.safeParse(null).success,
  offeredBy: "offeredBy" in call ? call.offeredBy : undefined,
}));

/** The members of `Channel` that are plain values, from a channel or from an adapter's answer. */
export function factsOf(source: object): Partial<Channel> {
  const names = Object.keys(channelMembers.facts).filter((name) => name !== "foreground");
  return Object.fromEntries(names.map((name) => [name, Object(source)[name]]));
}

/** The options of a channel's output stream. It carries one acknowledged chunk at a time, as any provider does. */
export function outputStream(id: string): StreamOptions {
  return { id, window: MAX_CHUNK_BYTES, lockstep: true };
}

/** Checks what an adapter has sent. A bad value is the adapter's fault and not the guest's, so its code is `failed`. */
export function parseFromAdapter<Schema extends Parameters<typeof parse>[0]>(
  schema: Schema,
  value: unknown,
  name: string,
  fault: string,
): Parsed<Schema> {
  try {
    return parse(schema, value, name) as Parsed<Schema>;
  } catch (error) {
    throw new RpcError("failed", `The adapter ${fault}: ${messageOf(error)}`);
  }
}

export function requireAbility(capabilities: readonly string[], request: OpenRequest): void {
  const ability = request.command ? "programs" : "terminal";
  if (!capabilities.includes(ability)) {
    throw new RpcError("unavailable", `The device lacks the capability "${ability}"`);
  }
}

/** These wait for a program or a device, which may take any time. The session decides when to give them up. */
const WITHOUT_DEADLINE: readonly AdapterMethod[] = [
  "adapter.open",
  "adapter.write",
  "adapter.endInput",
  "adapter.close",
];
/** A working adapter refuses calls long before it has this many, and each holds memory until it is answered. */
const MAX_UNANSWERED_CALLS = 2 * MAX_CALLS_IN_PROGRESS;
const MAX_ERROR_CHARS = 2000;

const unansweredCalls = new WeakMap<Peer, number>();

/** An adapter's error, cut to a size that the host can keep with a session and pass on. */
function bounded({ code, message, data, reason }: RpcError): RpcError {
  const isSmall = (JSON.stringify(data) ?? "").length <= MAX_ERROR_CHARS;
  const text = message.length > MAX_ERROR_CHARS ? `${message.slice(0, MAX_ERROR_CHARS)}…` : message;
  return new RpcError(code, text, isSmall ? data : undefined, reason?.slice(0, MAX_ERROR_CHARS));
}

/** The host's connection to one run of an adapter. It ends if the adapter restarts, since that forgets its channels. */
export class Link {
  readonly peer: Peer;
  readonly #lost: AbortSignal;

  constructor(peer: Peer) {
    this.peer = peer;
    this.#lost = peer.signal;
  }

  /**
   * The error to report once the adapter is gone. Its code is `failed`, since `closed` would suggest that the guest did
   * it.
   */
  get loss(): RpcError | undefined {
    if (!this.#lost.aborted) return undefined;
    return bounded(new RpcError("failed", `The adapter is gone: ${messageOf(this.#lost.reason)}`));
  }

  /** The error to report for a call or a stream that has failed. */
  causeOf(error: unknown): RpcError {
    return this.loss ?? bounded(toRpcError(error));
  }

  async call<Method extends AdapterMethod>(
    method: Method,
    params: AdapterParams<Method>,
  ): Promise<AdapterResult<Method>> {
    try {
      this.#lost.throwIfAborted();
      const answer = await this.#ask(method, params);
      const fault = `gave a bad answer to ${method}`;
      return parseFromAdapter(adapterMethods[method].result, answer, "the result", fault) as AdapterResult<Method>;
    } catch (error) {
      throw this.causeOf(error);
    }
  }

  async #ask(method: AdapterMethod, params: unknown): Promise<unknown> {
    const { peer } = this;
    const count = (change: number): number => {
      const total = (unansweredCalls.get(peer) ?? 0) + change;
      unansweredCalls.set(peer, total);
      return total;
    };
    if (count(1) > MAX_UNANSWERED_CALLS) peer.close(new Error(`It has left ${MAX_UNANSWERED_CALLS} calls unanswered`));
    const answer = peer.call(method, params).finally(() => count(-1));
    if (WITHOUT_DEADLINE.includes(method) || (await settlesWithin(systemClock, CONNECT_TIMEOUT_MS, answer)))
      return answer;
    throw new RpcError("timeout", `The adapter did not answer ${method} within ${CONNECT_TIMEOUT_MS / 1000} s`);
  }
}

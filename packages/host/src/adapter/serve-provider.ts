import { API_VERSION, type Channel, type OpenRequest, type Probe, type Provider } from "@pstdio/contract";
import { adapterMethods, parse } from "@pstdio/contract/schemas";
import { ignorable, onAbort } from "@pstdio/plumbing/async";
import { type CallContext, type Peer, RpcError, type StreamSender, sendStream } from "@pstdio/rpc";
import { systemClock } from "../clock.ts";
import { checkedOutput, FanOut } from "../session/fan-out.ts";
import { pollAfterOutput } from "../session/foreground.ts";
import { pipeWriter, requirePipes } from "../session/pipes.ts";
import {
  type AdapterMethod,
  type AdapterParams,
  type AdapterResult,
  CHANNEL_CALLS,
  factsOf,
  outputStream,
  requireAbility,
} from "./protocol.ts";

/**
 * Offers `provider` to a host that calls `remoteProvider` on the other side of `peer`. When the connection ends, every
 * channel that the host opened is closed.
 */
export function serveProvider(provider: Provider, peer: Peer): void {
  const channels = new Map<string, { served: ServedChannel; stopWatching(): void }>();

  function serve<Method extends AdapterMethod>(
    method: Method,
    handler: (params: AdapterParams<Method>, context: CallContext) => Promise<AdapterResult<Method>>,
  ): void {
    const declared = adapterMethods[method];
    peer.handle(
      method,
      (params, context) => handler(parse(declared.params, params ?? {}) as AdapterParams<Method>, context),
      {
        neverBusy: () => "neverBusy" in declared,
      },
    );
  }

  function find(id: string): ServedChannel {
    const entry = channels.get(id);
    if (!entry) throw new RpcError("closed", "The channel is closed");
    return entry.served;
  }

  async function close(id: string): Promise<null> {
    const entry = channels.get(id);
    channels.delete(id);
    entry?.stopWatching();
    await entry?.served.close();
    return null;
  }

  serve("adapter.describe", async () => ({
    apiVersion: API_VERSION,
    id: provider.id,
    ...(provider.shell && { shell: provider.shell }),
    windowsBuild: provider.windowsBuild,
    pipes: provider.pipes && [...provider.pipes],
    capabilities: [...provider.capabilities],
  }));

  serve("adapter.open", async ({ id, request }, { signal }) => {
    if (channels.has(id)) throw new RpcError("invalid", "id must not be that of an open channel");
    requireAbility(provider.capabilities, request);
    requirePipes(provider, request);
    const abandon = (): void => void ignorable(close(id));
    const served = new ServedChannel(provider, request, sendStream(peer, outputStream(id)));
    channels.set(id, { served, stopWatching: onAbort(peer.signal, abandon) });
    // Also fires if the connection went while the provider's `open` was starting.
    const stopWatching = onAbort(signal, abandon);
    try {
      const channel = await served.opened;
      const offers = CHANNEL_CALLS.flatMap(({ member, offeredBy }) =>
        offeredBy ? [[offeredBy, channel[member] !== undefined]] : [],
      );
      const foreground = channel.foreground && (channel.foreground() ?? null);
      return { ...factsOf(channel), ...Object.fromEntries(offers), foreground };
    } catch (error) {
      abandon();
      throw error;
    } finally {
      stopWatching();
    }
  });

  for (const { member, method, argumentNames, hasResult } of CHANNEL_CALLS) {
    serve(method, async (params) => {
      const channel = await find(params.id).opened;
      const call = channel[member];
      if (!call) throw new RpcError("unavailable", `This device's channel has no ${member}`);
      const result = await Reflect.apply(
        call,
        channel,
        argumentNames.map((name) => Object(params)[name]),
      );
      return hasResult ? result : null;
    });
  }
  // These two need more than a call of the channel.
  serve("adapter.probe", ({ id }) => find(id).probe());
  serve("adapter.close", ({ id }) => close(id));
}

/**
 * The adapter's end of one channel. It is not a `Session`, because that would close the channel as soon as the output
 * ends. Only the host may close it, since the host may still have to kill the program's children.
 */
class ServedChannel {
  readonly opened: Promise<Channel>;
  readonly #stream: StreamSender;
  readonly #fanOut = new FanOut();
  #pending: AbortController | undefined;
  #closed: Promise<void> | undefined;
  /** Sends the foreground to the host if it has changed. It is absent for a channel that cannot tell. */
  #sendForeground: (() => void) | undefined;

  constructor(provider: Provider, request: OpenRequest, stream: StreamSender) {
    this.#stream = stream;
    this.opened = this.#open(provider, request);
  }

  async probe(): Promise<Probe | null> {
    const probe = await (await this.opened).probe?.();
    this.#sendForeground?.();
    // Output that is still on its way to the host counts as unread too.
    return probe ? { ...probe, hasUnreadOutput: probe.hasUnreadOutput || this.#fanOut.isWaiting } : null;
  }

  /** Cancels the open if it is still pending. The channel is closed exactly once, even if it arrives later. */
  close(): Promise<void> {
    const reason = new RpcError("closed", "The channel is closed");
    this.#stream.abort(reason);
    this.#pending?.abort(reason);
    this.#closed ??= ignorable(
      this.opened.then(
        (channel) => channel.close(),
        () => {},
      ),
    );
    return this.#closed;
  }

  async #open(provider: Provider, request: OpenRequest): Promise<Channel> {
    const stream = this.#stream;
    const write = pipeWriter(stream);
    this.#fanOut.subscribers.add({
      data: (chunk, pipe) => {
        // First, so that a shell's prompt never arrives while its last job still seems to run.
        this.#sendForeground?.();
        return write(chunk, pipe);
      },
    });
    const output = checkedOutput(this.#fanOut, ({ exit, error }) => (error ? stream.fail(error) : stream.end(exit)));
    this.#pending = new AbortController();
    try {
      const channel = await provider.open(request, output, this.#pending.signal);
      if (channel.foreground) this.#followForeground(channel);
      return channel;
    } finally {
      this.#pending = undefined;
    }
  }

  /** The host reads a channel's foreground without waiting, so it is told of each change and does not ask. */
  #followForeground(channel: Channel): void {
    let sent: string | undefined;
    const send = (): void => {
      const event = { kind: "foreground", foreground: channel.foreground?.() ?? null };
      if (JSON.stringify(event) !== sent) this.#stream.post(event);
      sent = JSON.stringify(event);
    };
    const polling = pollAfterOutput(systemClock, send);
    this.#sendForeground = send;
    this.#fanOut.subscribers.add({ data: () => void polling.noteOutput() });
    onAbort(this.#stream.signal, polling.stop);
  }
}

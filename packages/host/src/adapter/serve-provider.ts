import { API_VERSION, type Channel, type OpenRequest, type Probe, type Provider } from "@pstdio/contract";
import { adapterMethods, parse } from "@pstdio/contract/schemas";
import { type CallContext, type Peer, RpcError, type StreamSender, sendStream } from "@pstdio/rpc";
import { ignorable, onAbort } from "@pstdio/rpc/internal/async";
import { checkedOutput, FanOut } from "../session/fan-out.ts";
import type { AdapterMethod, AdapterParams, AdapterResult } from "./protocol.ts";
import { outputStream, requireAbility } from "./protocol.ts";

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
    const { params: schema } = adapterMethods[method];
    peer.handle(method, (params, context) => handler(parse(schema, params ?? {}) as AdapterParams<Method>, context), {
      neverBusy: () => method === "adapter.close" || method === "adapter.kill",
    });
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
    capabilities: [...provider.capabilities],
  }));

  serve("adapter.open", async ({ id, request }, { signal }) => {
    if (channels.has(id)) throw new RpcError("invalid", "id must not be that of an open channel");
    requireAbility(provider.capabilities, request);
    const abandon = (): void => void ignorable(close(id));
    const served = new ServedChannel(provider, request, sendStream(peer, outputStream(id)));
    channels.set(id, { served, stopWatching: onAbort(peer.signal, abandon) });
    // Also fires if the connection went while the provider's `open` was starting.
    const stopWatching = onAbort(signal, abandon);
    try {
      const { resize, kill, probe, pid, program, markSecret } = await served.opened;
      return {
        resizable: resize !== undefined,
        killable: kill !== undefined,
        canProbe: probe !== undefined,
        pid,
        program,
        markSecret,
      };
    } catch (error) {
      abandon();
      throw error;
    } finally {
      stopWatching();
    }
  });

  serve("adapter.write", async ({ id, data }) => {
    await (await find(id).opened).write(data);
    return null;
  });

  serve("adapter.resize", async ({ id, cols, rows }) => {
    const channel = await find(id).opened;
    if (!channel.resize) throw new RpcError("unavailable", "This device has a fixed size");
    await channel.resize(cols, rows);
    return null;
  });

  serve("adapter.kill", async ({ id, signal }) => {
    const channel = await find(id).opened;
    if (!channel.kill) throw new RpcError("unavailable", "This device cannot send signals");
    await channel.kill(signal);
    return null;
  });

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

  constructor(provider: Provider, request: OpenRequest, stream: StreamSender) {
    this.#stream = stream;
    this.opened = this.#open(provider, request);
  }

  async probe(): Promise<Probe | null> {
    const probe = await (await this.opened).probe?.();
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
    this.#fanOut.subscribers.add({ data: stream.write });
    const output = checkedOutput(this.#fanOut, ({ exit, error }) => (error ? stream.fail(error) : stream.end(exit)));
    this.#pending = new AbortController();
    try {
      return await provider.open(request, output, this.#pending.signal);
    } finally {
      this.#pending = undefined;
    }
  }
}

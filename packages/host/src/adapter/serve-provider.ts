import { API_VERSION, type Channel, type Provider } from "@pstdio/contract";
import type { AdapterMethod, AdapterParams, AdapterResult } from "@pstdio/contract/internal";
import { adapterMethods, parse } from "@pstdio/contract/schemas";
import { type CallContext, type Peer, RpcError, sendStream } from "@pstdio/rpc";
import { ignorable, onAbort } from "@pstdio/rpc/internal";
import { outputStream, requireAbility } from "./protocol.ts";
import { ServedChannel } from "./served-channel.ts";

/** Offers `provider` to a host that calls `remoteProvider` on the other side. Closing the peer closes its channels. */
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

  function find(id: string): Promise<Channel> {
    const entry = channels.get(id);
    if (!entry) throw new RpcError("closed", "The channel is closed");
    return entry.served.opened;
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
      const { resize, kill, pid, program } = await served.opened;
      return { resizable: resize !== undefined, killable: kill !== undefined, pid, program };
    } catch (error) {
      abandon();
      throw error;
    } finally {
      stopWatching();
    }
  });

  serve("adapter.write", async ({ id, data }) => {
    await (await find(id)).write(data);
    return null;
  });

  serve("adapter.resize", async ({ id, cols, rows }) => {
    const channel = await find(id);
    if (!channel.resize) throw new RpcError("unavailable", "This device has a fixed size");
    await channel.resize(cols, rows);
    return null;
  });

  serve("adapter.kill", async ({ id, signal }) => {
    const channel = await find(id);
    if (!channel.kill) throw new RpcError("unavailable", "This device cannot send signals");
    await channel.kill(signal);
    return null;
  });

  serve("adapter.close", ({ id }) => close(id));
}

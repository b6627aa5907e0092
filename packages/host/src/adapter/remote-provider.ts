import { CONNECT_TIMEOUT_MS, type Provider } from "@pstdio/contract";
import type { AdapterResult } from "@pstdio/contract/internal";
import { type Peer, RpcError } from "@pstdio/rpc";
import { ignorable, unlessAborted } from "@pstdio/rpc/internal";
import { settlesWithin, systemClock } from "../clock.ts";
import { Link } from "./link.ts";
import { requireAbility } from "./protocol.ts";
import { openRemoteChannel } from "./remote-channel.ts";

/** What the host knows of an adapter before it has answered. */
export interface RemoteProviderOptions {
  /** The device's name, in place of the one that the adapter gives. */
  id?: string;
  /** The most that the adapter may do. Without it, `"terminal"` and `"programs"` are assumed until it answers. */
  capabilities?: readonly string[];
}

/** A provider in another process. It can be used at once: opens wait for the adapter. */
export interface RemoteProvider extends Provider {
  /** Resolves when `id` and `capabilities` are the adapter's own. If it rejects, every open fails with the same cause. */
  readonly ready: Promise<void>;
}

/** The provider that the other side of `peer` serves. Close the peer when done with it. */
export function remoteProvider(peer: Peer, options: RemoteProviderOptions = {}): RemoteProvider {
  const allowed = options.capabilities && [...options.capabilities];
  let { id } = options;
  let shell: Provider["shell"];
  let capabilities = allowed ?? ["terminal", "programs"];

  const ready = ignorable(
    describe(new Link(peer)).then((adapter) => {
      id ??= adapter.id;
      shell = adapter.shell;
      capabilities = adapter.capabilities.filter((name) => allowed?.includes(name) ?? true);
    }),
  );

  return {
    ready,
    get id() {
      return id;
    },
    get shell() {
      return shell;
    },
    get capabilities() {
      return capabilities;
    },
    async open(request, output, signal) {
      await unlessAborted(ready, signal);
      requireAbility(capabilities, request);
      return openRemoteChannel(new Link(peer), request, output, signal);
    },
  };
}

async function describe(link: Link): Promise<AdapterResult<"adapter.describe">> {
  const answer = link.call("adapter.describe", {});
  if (await settlesWithin(systemClock, CONNECT_TIMEOUT_MS, answer)) return answer;
  throw new RpcError("timeout", `The adapter did not answer within ${CONNECT_TIMEOUT_MS / 1000} s`);
}

import type { Capability, Grant, Provider } from "@pstdio/contract";
import { grant as grantSchema, parse } from "@pstdio/contract/schemas";
import { createPeer, type Transport } from "@pstdio/rpc";
import { onAbort } from "@pstdio/rpc/internal";
import { serveApprovals } from "./approvals/serve.ts";
import { Binding } from "./binding.ts";
import { serveConsoles } from "./console/serve.ts";
import { serveBridge } from "./extensions/bridge.ts";
import { Gate } from "./gate.ts";
import type { HostParts } from "./host.ts";
import { serveExec } from "./terminal/exec.ts";
import { serveDriving } from "./terminal/serve.ts";

/** The host's controls for one connection. */
export interface Guest extends AsyncDisposable {
  /** Points the guest at another device, ending what it holds on the old one. With `review`, only after `acceptBinding`. */
  bind(provider: Provider, options?: { review?: boolean }): void;
  /** Completes a `bind` that asked for review. */
  acceptBinding(): void;
  /** Leaves the guest with no device, but still connected to the host. */
  disconnect(): void;
  /** Tells the guest whether its window is on show. Its sessions carry on either way. */
  setVisible(visible: boolean): void;
  /** Takes a capability away, and ends what the guest holds through it. */
  revoke(capability: Capability): void;
  /** Closes the connection, and resolves when the programs that this ends are dead. */
  dispose(): Promise<void>;
}

export function acceptGuest(host: HostParts, transport: Transport, grant: Grant): Guest {
  const checked = parse(grantSchema, grant, "grant");
  const peer = createPeer(transport);
  const binding = new Binding(host.provider);
  const gate = new Gate(peer, checked, binding);
  serveBridge(gate, host);
  serveConsoles(gate, host);
  serveApprovals(gate, host);
  serveExec(gate, host);
  serveDriving(gate, host);
  void peer.closed.then(onAbort(host.signal, () => peer.close(host.signal.reason)));

  const dispose = (): Promise<void> => {
    peer.close();
    return host.sessions.kill(({ owner }) => owner?.aborted === true);
  };
  return {
    bind: (provider, { review = false } = {}) => binding.bind(provider, review),
    acceptBinding: () => binding.accept(),
    disconnect: () => binding.disconnect(),
    setVisible: (visible) => binding.setVisible(visible),
    revoke: (capability) => gate.revoke(capability),
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}

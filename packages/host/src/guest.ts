import type { Capability, Grant, Provider } from "@pstdio/contract";
import { grant as grantSchema, parse } from "@pstdio/contract/schemas";
import { createPeer, type Transport } from "@pstdio/rpc";
import { onAbort } from "@pstdio/rpc/internal/async";
import { serveApprovals } from "./api/approvals/serve.ts";
import { Binding } from "./api/binding.ts";
import { serveClock } from "./api/clock.ts";
import { serveConsoles } from "./api/console/serve.ts";
import { serveExec } from "./api/exec/serve.ts";
import { serveBridge } from "./api/extensions/bridge.ts";
import { Gate } from "./api/gate.ts";
import { serveDriving } from "./api/spawn/serve.ts";
import type { UnaskedShells } from "./api/spawn/unasked-shells.ts";
import type { Approvals } from "./approvals/approvals.ts";
import type { Clock } from "./clock.ts";
import type { Registry } from "./driver/registry.ts";
import type { Keeper } from "./keeper/keeper-link.ts";
import type { HostLimits } from "./limits.ts";
import type { Sessions } from "./session/sessions.ts";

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
  /** Closes the connection and ends its temporary shells. It resolves when the programs that this ends are dead and its consoles are closed. */
  dispose(): Promise<void>;
}

/** What a host's guests share. */
export interface HostParts {
  readonly provider: Provider;
  readonly sessions: Sessions;
  readonly registry: Registry;
  readonly keeper: Keeper | undefined;
  readonly approvals: Approvals;
  readonly unaskedShells: UnaskedShells;
  readonly limits: HostLimits;
  readonly clock: Clock;
  /** Fires when the host is disposed. */
  readonly signal: AbortSignal;
}

export function acceptGuest(host: HostParts, transport: Transport, grant: Grant): Guest {
  const checked = parse(grantSchema, grant, "grant");
  const peer = createPeer(transport);
  const binding = new Binding(host.provider);
  const gate = new Gate(peer, checked, binding);
  serveBridge(gate, host);
  const closeConsoles = serveConsoles(gate, host.sessions);
  serveApprovals(gate, host.approvals);
  serveExec(gate, host.sessions, host.approvals);
  const endTemporaryShells = serveDriving(gate, host);
  serveClock(gate, host.clock);
  void peer.closed.then(() => binding.release());
  void peer.closed.then(onAbort(host.signal, () => peer.close(host.signal.reason)));

  const dispose = async (): Promise<void> => {
    peer.close();
    await Promise.all([
      closeConsoles(),
      endTemporaryShells(),
      host.sessions.kill(({ owner }) => owner?.aborted === true),
    ]);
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

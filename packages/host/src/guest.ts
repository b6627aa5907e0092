import type { Capability, Grant, Provider } from "@pstdio/contract";
import { grant as grantSchema, parse } from "@pstdio/contract/schemas";
import { onAbort } from "@pstdio/plumbing/async";
import { createPeer, type Transport } from "@pstdio/rpc";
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
import type { FarKeeper } from "./keeper/far/far-keeper.ts";
import type { Keeper } from "./keeper/keeper-link.ts";
import type { HostLimits, Shares } from "./limits.ts";
import type { Registry } from "./registry/registry.ts";
import type { Sessions } from "./session/sessions.ts";

/** The host's controls for one guest's connection. Disposing of it calls `dispose`. */
export interface Guest extends AsyncDisposable {
  /**
   * Points the guest at another device. Its consoles, commands and `terminal.session` sessions on the old one end at
   * once. With `review: true`, the guest has no device until you call `acceptBinding`.
   */
  bind(provider: Provider, options?: { review?: boolean }): void;
  /** Completes a `bind` that asked for review. At any other time it does nothing. */
  acceptBinding(): void;
  /** Leaves the guest with no device until the next `bind`. It stays connected to the host. */
  disconnect(): void;
  /**
   * Tells the guest whether its window is showing, as `visible` in its environment. Its sessions carry on either way.
   */
  setVisible(visible: boolean): void;
  /**
   * Takes a capability away for the rest of this connection, and ends what the guest holds through it. Sessions from
   * `spawn` belong to the app and keep running. Temporary shells end, and so do shells that needed no approval because
   * of that capability, such as a device's own stream.
   */
  revoke(capability: Capability): void;
  /**
   * Closes the connection, and ends the guest's consoles, commands, `terminal.session` sessions and temporary shells.
   * It resolves when their programs are dead. Other `spawn` sessions belong to the app, and keep running.
   *
   * Pass `handOver: true` if the user has not logged out, and another host will take them over. Their temporary shells
   * in a device's own keeper then keep running too.
   */
  dispose(options?: { handOver?: boolean }): Promise<void>;
}

/** What a host's guests share. */
export interface HostParts {
  readonly provider: Provider;
  readonly sessions: Sessions;
  readonly registry: Registry;
  readonly keeper: Keeper | undefined;
  farKeeperOf(device: Provider | undefined): FarKeeper | undefined;
  readonly approvals: Approvals;
  readonly unaskedShells: UnaskedShells;
  readonly limits: HostLimits;
  readonly shares: Shares;
  readonly clock: Clock;
  /** Fires when the host is disposed. */
  readonly signal: AbortSignal;
}

export function acceptGuest(host: HostParts, transport: Transport, grant: Grant): Guest {
  const checked = parse(grantSchema, grant, "grant");
  const peer = createPeer(transport);
  const binding = new Binding(host.provider);
  const gate = new Gate(peer, checked, binding, host.shares);
  serveBridge(gate, host);
  const closeConsoles = serveConsoles(gate, host.sessions);
  serveApprovals(gate, host.approvals);
  serveExec(gate, host);
  const temporaryShells = serveDriving(gate, host);
  serveClock(gate, host.clock);
  void peer.closed.then(() => binding.release());
  void peer.closed.then(onAbort(host.signal, () => peer.close(host.signal.reason)));

  const dispose: Guest["dispose"] = async ({ handOver = false } = {}) => {
    // This comes before the close, so that it can use the link that the guest holds open.
    const endingKept = handOver ? undefined : temporaryShells.endKept();
    peer.close();
    await Promise.all([
      closeConsoles(),
      temporaryShells.endHere(),
      endingKept,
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
    [Symbol.asyncDispose]: () => dispose(),
  };
}

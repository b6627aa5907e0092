// Carries the connections of many guests over the one link between a host and `pstdio-term stdio`.
import type { Grant } from "@pstdio/contract";
import { farMethods, parse } from "@pstdio/contract/schemas";
import { childController, onAbort } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { closeOnSilence, createPeer, isRpcError, type Peer, RpcError, type Transport } from "@pstdio/rpc";

/** Raise this only if one side must refuse an older other side. An unknown method or field is refused by itself. */
const VERSION = 1;

/** Rejects unless the other side of `link` is a `pstdio-term stdio` that this host can use. */
export async function greet(link: Peer): Promise<void> {
  const answer = await link.call("keeper.hello", { version: VERSION });
  const { version } = parse(farMethods["keeper.hello"].result, answer, "its greeting");
  if (version === VERSION) return;
  const problem = `it speaks version ${version} of the link, and this host version ${VERSION}`;
  throw new RpcError("unavailable", `${problem}. Install the same release of pstdio on both`);
}

/**
 * Opens one guest's connection. The far side reads messages in order, so this need not wait for an answer, unless the
 * grant is one that an older release refuses.
 */
export async function openGuestLine(link: Peer, grant: Grant, signal?: AbortSignal): Promise<Peer> {
  const guest = randomId();
  if (grant.capabilities.includes("terminal.watch")) {
    await link.call("keeper.accept", { guest, grant }, { signal }).catch((error) => {
      if (!isRpcError(error, "invalid")) throw error;
      const problem = "The keeper on the device does not know terminal.watch. Install the same release of pstdio there";
      throw new RpcError("denied", problem);
    });
  } else link.notify("keeper.accept", { guest, grant });
  return createPeer(guestLine(link, guest));
}

/** The far side of the link. It gives `accept` each guest's connection, and resolves when the link has closed. */
export async function serveGuestLines(
  transport: Transport,
  accept: (transport: Transport, grant: Grant) => void,
): Promise<void> {
  const link = closeOnSilence(createPeer(transport));
  link.handle("keeper.hello", () => ({ version: VERSION }));
  link.handle("keeper.accept", (params) => {
    const { guest, grant } = parse(farMethods["keeper.accept"].params, params);
    accept(guestLine(link, guest), grant);
  });
  await link.closed;
}

function guestLine(link: Peer, guest: string): Transport {
  const method = `keeper.guest/${guest}`;
  const life = childController(link.signal);
  return {
    send: (message) => link.notify(method, { message }),
    listen(onMessage, onClose) {
      const stopListening = link.handle(method, (params) => {
        const { message, closed } = Object(params);
        if (typeof closed === "string") life.abort(new RpcError("closed", closed));
        else onMessage(message);
      });
      onAbort(life.signal, stopListening);
      onAbort(life.signal, () => onClose(life.signal.reason));
    },
    close(reason = new Error("The connection is closed")) {
      if (!life.signal.aborted) link.notify(method, { closed: reason.message });
      life.abort(reason);
    },
  };
}

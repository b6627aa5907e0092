import { RpcError } from "../error.ts";
import { CONNECT_TIMEOUT_MS } from "../limits.ts";
import { createPeer, type Peer } from "../peer.ts";
import { portTransport } from "../transports/port.ts";
import { NONCE, nonceIn } from "./offer.ts";

/**
 * Connects a frame to the page that loaded it with `frameTransport`. Call it once, and share the peer.
 *
 * It returns at once, and calls wait until the page has accepted. The peer closes if the frame was loaded in another
 * way, if it has reloaded, or if the page does not answer within 15 s.
 */
export function connectToParent(): Peer {
  const { port1, port2 } = new MessageChannel();
  const peer = createPeer(portTransport(port1));
  const close = (reason: string): void => peer.close(new RpcError("closed", reason));

  const nonce = nonceIn(location.href);
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!nonce || window.parent === window) close("This page was not loaded by frameTransport");
  else if (navigation?.type === "reload") close("This frame has reloaded; its page must call frameTransport again");
  else {
    const deadline = setTimeout(close, CONNECT_TIMEOUT_MS, "The parent page did not accept this frame");
    port1.addEventListener("message", () => clearTimeout(deadline), { once: true });
    // A page that the browser keeps for the back button returns with its ports intact, so the peer stays open then.
    window.addEventListener("pagehide", ({ persisted }) => persisted || close("The frame has gone"));
    window.parent.postMessage({ [NONCE]: nonce }, "*", [port2]);
  }
  return peer;
}

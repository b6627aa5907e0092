import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "../error.ts";
import { MAX_UNSENT_BYTES } from "../limits.ts";
import { portTransport } from "../transports/port.ts";
import { buildTransport, type Transport } from "../transports/transport.ts";
import { snapshot } from "../wire/copy.ts";
import { type Message, notification } from "../wire/message.ts";
import { weigh } from "../wire/weigh.ts";
import { NONCE, withNonce } from "./offer.ts";

/** No event reports that a frame, or a shadow host above it, has been removed. So the page checks this often. */
const REMOVAL_CHECK_MS = 250;

/**
 * Loads `src` into `iframe`, and gives a transport to that one document, which must call `connectToParent`. It works
 * with `sandbox="allow-scripts"`. A nonce is added to the query of `src`, so keep the query through any redirect.
 *
 * The transport closes when the frame navigates, reloads or is removed. Call this again to load the frame afresh.
 */
export function frameTransport(iframe: HTMLIFrameElement, src: string | URL): Transport {
  const nonce = randomId();
  const url = withNonce(src, nonce);

  return buildTransport((inbox) => {
    const listening = new AbortController();
    const lose = (what: string): void => inbox.close(new RpcError("closed", `The frame ${what}`));
    let port: Transport | undefined;
    let frameWindow = iframe.contentWindow;
    let loads = 0;
    const waiting: Message[] = [];
    let waitingBytes = 0;

    const accept = ({ source, data, ports: [offered] }: MessageEvent): void => {
      // A sandboxed frame has no origin, and keeps its window when it navigates. Only the nonce identifies its
      // document.
      if (!offered || !source || source !== iframe.contentWindow || data?.[NONCE] !== nonce) return;
      if (port) {
        portTransport(offered).close(new Error("This frame's connection has already been used"));
        lose("asked to connect twice");
        return;
      }
      frameWindow ??= iframe.contentWindow;
      port = portTransport(offered);
      // The frame gives up unless it hears something, so tell it that it has been accepted.
      port.send(notification("$/accepted"));
      port.listen(inbox.receive, inbox.close);
      for (const message of waiting.splice(0)) port.send(message);
    };
    const check = (): void => {
      frameWindow ??= iframe.contentWindow;
      if (iframe.contentWindow !== frameWindow) lose("was removed");
      else if (loads > 1 || iframe.src !== url) lose("has navigated");
    };
    const onLoad = (): void => {
      loads++;
      check();
    };

    iframe.ownerDocument.defaultView?.addEventListener("message", accept, { signal: listening.signal });
    iframe.addEventListener("load", onLoad, { signal: listening.signal });
    iframe.src = url;
    const timer = setInterval(check, REMOVAL_CHECK_MS);

    return {
      reportsClose: true,
      send(message) {
        if (port) return port.send(message);
        waitingBytes += weigh(message);
        if (waitingBytes > MAX_UNSENT_BYTES) lose("has not connected");
        else waiting.push(snapshot(message));
      },
      release(reason) {
        listening.abort();
        clearInterval(timer);
        port?.close(reason);
      },
    };
  });
}

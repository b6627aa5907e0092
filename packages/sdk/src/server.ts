import { createPeer, type Peer, RpcError, type Transport, type WebSocketLike, webSocketTransport } from "@pstdio/rpc";
import { closeOnSilence } from "@pstdio/rpc/internal/silence";

export interface ServerOptions {
  token: string;
  /** The class to connect with. Node 20 has none of its own, so pass the one from `ws`. */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => WebSocketLike;
}

/** A transport to a pstdio server, given its `http(s)` origin. It returns at once and queues until connected. */
export function serverTransport(origin: string | URL, options: ServerOptions): Transport {
  const { token, WebSocket = globalThis.WebSocket } = options;
  if (!/^https?:\/\//i.test(String(origin))) {
    throw new RpcError("invalid", "origin must start with http:// or https://, as in http://127.0.0.1:7681");
  }
  if (typeof token !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(token)) {
    throw new RpcError("invalid", "token must be letters, digits or !#$%&'*+-.^_`|~, to travel in a subprotocol");
  }
  if (!WebSocket) throw new RpcError("unavailable", 'This runtime has no WebSocket: pass { WebSocket } from "ws"');

  const url = new URL("/v1/terminal", origin).href.replace(/^http/, "ws");
  // A browser cannot set headers on a WebSocket, and a token in the URL would end up in logs.
  return webSocketTransport(new WebSocket(url, ["pstdio.rpc", `pstdio.bearer.${token}`]));
}

/** A peer on a pstdio server. If the connection fails or goes silent, its calls reject with `closed` and the cause. */
export function connectToServer(origin: string | URL, options: ServerOptions): Peer {
  return closeOnSilence(createPeer(serverTransport(origin, options)));
}

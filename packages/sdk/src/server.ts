import { TERMINAL_PATH } from "@pstdio/contract/internal/session";
import { createPeer, type Peer, RpcError, type Transport, type WebSocketLike, webSocketTransport } from "@pstdio/rpc";
import { closeOnSilence } from "@pstdio/rpc/internal/silence";

export interface ServerOptions {
  /** A server that uses `authorize` needs none. */
  token?: string | undefined;
  /** The route; `/v1/terminal` by default. */
  path?: string | undefined;
  /** The class to connect with. Node 20 has none of its own, so pass the one from `ws`. */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => WebSocketLike;
}

/** A transport to a pstdio server, given its `http(s)` origin. It returns at once and queues until connected. */
export function serverTransport(origin: string | URL, options: ServerOptions = {}): Transport {
  const { token, path = TERMINAL_PATH, WebSocket = globalThis.WebSocket } = options;
  if (!/^https?:\/\//i.test(String(origin))) {
    throw new RpcError("invalid", "origin must start with http:// or https://, as in http://127.0.0.1:7681");
  }
  // Two slashes would name another host, which would get the token.
  if (!/^\/(?![/\\])\S*$/.test(path))
    throw new RpcError("invalid", `path must start with one /, got ${JSON.stringify(path)}`);
  if (token !== undefined && (typeof token !== "string" || !/^[\w!#$%&'*+.^`|~-]+$/.test(token))) {
    throw new RpcError("invalid", "token must be letters, digits or !#$%&'*+-.^_`|~, to travel in a subprotocol");
  }
  if (!WebSocket) throw new RpcError("unavailable", 'This runtime has no WebSocket: pass { WebSocket } from "ws"');

  const url = new URL(path, origin).href.replace(/^http/, "ws");
  // A browser cannot set headers on a WebSocket, and a token in the URL would end up in logs.
  return webSocketTransport(new WebSocket(url, ["pstdio.rpc", ...(token ? [`pstdio.bearer.${token}`] : [])]));
}

/** A peer on a pstdio server. If the connection fails or goes silent, its calls reject with `closed` and the cause. */
export function connectToServer(origin: string | URL, options: ServerOptions = {}): Peer {
  return closeOnSilence(createPeer(serverTransport(origin, options)));
}

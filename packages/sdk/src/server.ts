import {
  closeOnSilence,
  createPeer,
  type Peer,
  RpcError,
  type Transport,
  type WebSocketLike,
  webSocketTransport,
} from "@pstdio/rpc";
import { BEARER_PREFIX, BUSY_PROTOCOL, RPC_PROTOCOL, TERMINAL_PATH, TOKEN_SHAPE } from "@pstdio/terminal-rules/session";

/** How to reach a pstdio server. */
export interface ServerOptions {
  /** The server's token. A server that uses `authorize`, as with a cookie, needs none. */
  token?: string | undefined;
  /** The route of the server's WebSocket. The default is `/v1/terminal`. */
  path?: string | undefined;
  /** The class to connect with. The default is the global one. Node 20 has none, so there pass the one from `ws`. */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => WebSocketLike;
}

/**
 * Opens a transport to the pstdio server at an `http(s)` origin. It returns at once, and queues messages until it is
 * connected. Use it to `relay` a frame's messages to the server. To make calls yourself, use `connectToServer`.
 */
export function serverTransport(origin: string | URL, options: ServerOptions = {}): Transport {
  const { token, path = TERMINAL_PATH, WebSocket = globalThis.WebSocket } = options;
  if (!/^https?:\/\//i.test(String(origin))) {
    throw new RpcError("invalid", "origin must start with http:// or https://, as in http://127.0.0.1:7681");
  }
  // A path that starts with two slashes names another host, which would then be sent the token.
  if (!/^\/(?![/\\])\S*$/.test(path))
    throw new RpcError("invalid", `path must start with one /, got ${JSON.stringify(path)}`);
  if (token === "") throw new RpcError("invalid", "The token is empty");
  if (token !== undefined && (typeof token !== "string" || !TOKEN_SHAPE.test(token))) {
    throw new RpcError("invalid", "token must be letters, digits or !#$%&'*+-.^_`|~, to travel in a subprotocol");
  }
  if (!WebSocket) throw new RpcError("unavailable", 'This runtime has no WebSocket: pass { WebSocket } from "ws"');

  const url = new URL(path, origin).href.replace(/^http/, "ws");
  // The token is not put in the URL, which would end up in logs.
  return webSocketTransport(
    new WebSocket(url, [RPC_PROTOCOL, BUSY_PROTOCOL, ...(token ? [BEARER_PREFIX + token] : [])]),
  );
}

/**
 * Connects to the pstdio server at an `http(s)` origin, and returns a peer at once. If the connection fails, or is
 * silent for 13 s, its calls reject with `closed` and the cause. They reject with `busy` if the app has too many
 * sockets open.
 *
 * A peer does not reconnect. For a client that does, pass `() => connectToServer(origin)` to `createTerminalClient`.
 */
export function connectToServer(origin: string | URL, options: ServerOptions = {}): Peer {
  return closeOnSilence(createPeer(serverTransport(origin, options)));
}

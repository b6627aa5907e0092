import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import type { Grant } from "@pstdio/contract";
import type { Guest } from "@pstdio/host";

/** Everyone who holds one token gets one grant. */
export interface TokenAccess {
  grant: Grant;
  /** Random unless given. It travels in a WebSocket subprotocol, so it is letters, digits and ``!#$%&'*+-.^_`|~``. */
  token?: string | undefined;
  authenticate?: never;
  authorize?: never;
}

/** The app decides what each token may do. */
export interface CustomAccess {
  /** The grant that a token carries, or `null` to refuse it. Compare secrets in constant time. */
  authenticate(token: string): Promise<Grant | null>;
  grant?: never;
  token?: never;
  authorize?: never;
}

/** The app decides from the HTTP request, as by its cookie. Then it is the check of `Origin` that keeps other sites out. */
export interface RequestAccess {
  /** The grant for this request, or `null` to refuse it. */
  authorize(request: IncomingMessage): Grant | null | Promise<Grant | null>;
  grant?: never;
  token?: never;
  authenticate?: never;
}

/** Who may connect by a token, and where it listens. */
export type ServeOptions = (TokenAccess | CustomAccess) & RouteOptions;

/** The same where the app decides from the request. */
export type AuthorizeOptions = RequestAccess & RouteOptions;

export interface RouteOptions {
  /** A free one by default. */
  port?: number | undefined;
  /** `127.0.0.1` by default. */
  hostname?: string | undefined;
  /** Origins whose pages may connect besides the server's own, such as `https://app.example.com`. */
  allowedOrigins?: readonly string[] | undefined;
  /** An HTTP or HTTPS server to add the route to. The app makes it listen, and closes it. */
  server?: Server | undefined;
  /** Listens nowhere. The app passes each request for the route to `handleUpgrade`. */
  noServer?: boolean | undefined;
  /** The route; `/v1/terminal` by default. */
  path?: string | undefined;
  /** Runs before the guest's first call, so that the app can `bind` it or keep it. If it rejects, the socket closes. */
  onGuest?: ((guest: Guest, details: { grant: Grant; request: IncomingMessage }) => unknown) | undefined;
}

/** A running route. Disposing it closes it. */
export interface TerminalServer<Token extends string | undefined = string> extends AsyncDisposable {
  /** The server's origin, such as `http://127.0.0.1:4100`. An app's own server has one only once it listens. */
  readonly url: string;
  /** What clients must present. With `authenticate` or `authorize` there is none. */
  readonly token: Token;
  /** Takes the arguments of a server's `upgrade` event, whatever the request's path. */
  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /** Closes every socket and ends its sessions. The host, and an app's own server, go on running. */
  close(): Promise<void>;
}

import type { IncomingMessage, Server } from "node:http";
import type { Duplex } from "node:stream";
import type { Grant } from "@pstdio/contract";
import type { Guest } from "@pstdio/host";

/** Access by one token: every client that presents it gets the same grant. */
export interface TokenAccess {
  /** What each client that has the token may do. */
  grant: Grant;
  /**
   * The secret that clients must present. The default is a random one, which the server's `token` gives you. It travels
   * in a WebSocket subprotocol, so it must be 1 to 4,096 letters, digits or characters of ``!#$%&'*+-.^_`|~``.
   */
  token?: string | undefined;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  authenticate?: never;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  authorize?: never;
}

/** Access by many tokens: the app decides what each one may do. */
export interface CustomAccess {
  /**
   * Resolves to the token's grant, or to `null` to refuse it with status 401. Compare secrets in constant time.
   *
   * If this throws, the client gets 500, and the error is not logged because it may quote a secret. If it takes more
   * than 10 seconds, the client gets 503.
   */
  authenticate(token: string): Promise<Grant | null>;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  grant?: never;
  /** A `token` goes only with `grant`. */
  token?: never;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  authorize?: never;
}

/**
 * Access by the app's own login, such as a cookie. A browser sends cookies from any site's page, so only the check of
 * `Origin` keeps other sites out.
 */
export interface RequestAccess {
  /**
   * Returns the grant for a request, or `null` to refuse it with status 401. Give each user an `appId` of their own,
   * because users who share one can open each other's sessions.
   *
   * If this throws, the client gets 500, and the error is not logged because it may quote a secret. If it takes more
   * than 10 seconds, the client gets 503.
   */
  authorize(request: IncomingMessage): Grant | null | Promise<Grant | null>;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  grant?: never;
  /** A `token` goes only with `grant`. */
  token?: never;
  /** Give only one of `grant`, `authenticate` and `authorize`. */
  authenticate?: never;
}

/** The options of `serve` when clients present a token. */
export type ServeOptions = (TokenAccess | CustomAccess) & RouteOptions;

/** The options of `serve` when the app decides from the HTTP request. */
export type AuthorizeOptions = RequestAccess & RouteOptions;

/** Where the route listens, which pages may connect to it, and what happens to each new guest. */
export interface RouteOptions {
  /** The port to listen on. The default is a free one. It cannot be combined with `server` or `noServer`. */
  port?: number | undefined;
  /** The address to listen on. The default is `127.0.0.1`. Listening beyond loopback without TLS logs a warning. */
  hostname?: string | undefined;
  /**
   * The exact origins of other pages that may connect, such as `https://app.example.com`. Behind a proxy, list the
   * public origin. The server's own origins are always allowed, `"null"` never is, and any other gets status 403.
   */
  allowedOrigins?: readonly string[] | undefined;
  /** An HTTP or HTTPS server of your own to add the route to. You make it listen, and you close it. */
  server?: Server | undefined;
  /**
   * Does not listen at all. You pass each request for the route to `handleUpgrade`. Use this when another WebSocket
   * library shares your server.
   */
  noServer?: boolean | undefined;
  /** The path of the route. The default is `/v1/terminal`. */
  path?: string | undefined;
  /**
   * Runs before a new guest's first call, so that the app can `bind` the guest to a provider, or keep it to dispose of
   * at logout. If this rejects, or takes more than 10 seconds, the socket closes.
   */
  onGuest?:
    | ((
        guest: Guest,
        details: {
          /** The grant that the guest was given. */
          grant: Grant;
          /** The HTTP request that opened its socket. */
          request: IncomingMessage;
        },
      ) => unknown)
    | undefined;
}

/** A route that `serve` has started. It works with `await using`, which closes it. */
export interface TerminalServer<Token extends string | undefined = string> extends AsyncDisposable {
  /**
   * The server's origin, such as `http://127.0.0.1:4100`. Reading it throws `unavailable` until the server listens on a
   * port, and always with `noServer`.
   */
  readonly url: string;
  /** The token that clients must present. It is `undefined` with `authenticate` or `authorize`. */
  readonly token: Token;
  /**
   * Handles a request for the route. Pass it the arguments of a server's `upgrade` event. It does not check the path.
   */
  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  /**
   * Closes every socket, and ends the sessions of the guests that were connected. The host keeps running, and so does a
   * server of your own.
   */
  close(): Promise<void>;
}

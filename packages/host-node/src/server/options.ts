import type { Server } from "node:http";
import type { Grant } from "@pstdio/contract";

/** Everyone who holds one token gets one grant. */
export interface TokenAccess {
  grant: Grant;
  /** Random unless given. It travels in a WebSocket subprotocol, so it is letters, digits and ``!#$%&'*+-.^_`|~``. */
  token?: string | undefined;
  authenticate?: never;
}

/** The app decides what each token may do. */
export interface CustomAccess {
  /** The grant that a token carries, or `null` to refuse it. Compare secrets in constant time. */
  authenticate(token: string): Promise<Grant | null>;
  grant?: never;
  token?: never;
}

/** Who may connect to `/v1/terminal`, and where it listens. */
export type ServeOptions = (TokenAccess | CustomAccess) & {
  /** A free one by default. */
  port?: number | undefined;
  /** `127.0.0.1` by default. */
  hostname?: string | undefined;
  /** Origins whose pages may connect besides the server's own, such as `https://app.example.com`. */
  allowedOrigins?: readonly string[] | undefined;
  /** An HTTP or HTTPS server to add the route to. The app makes it listen, and closes it. */
  server?: Server | undefined;
};

/** A running `/v1/terminal` route. Disposing it closes it. */
export interface TerminalServer<Token extends string | undefined = string> extends AsyncDisposable {
  /** The server's origin, such as `http://127.0.0.1:4100`. An app's own server has one only once it listens. */
  readonly url: string;
  /** What clients must present. With `authenticate` there is none. */
  readonly token: Token;
  /** Closes every socket and ends its sessions. The host, and an app's own server, go on running. */
  close(): Promise<void>;
}

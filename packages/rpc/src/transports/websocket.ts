import { isBytes } from "@pstdio/plumbing/bytes";
import { RpcError } from "../error.ts";
import { CONNECT_TIMEOUT_MS, MAX_UNSENT_BYTES } from "../limits.ts";
import { decodeBinary, decodeText, encodeBinary, encodeText } from "../wire/codec.ts";
import { buildTransport, type Transport } from "./transport.ts";

/** The browser's `WebSocket`, or one from `ws`. */
export interface WebSocketLike {
  /** 0 while the socket is connecting, 1 while it is open, and more once it is closing. */
  readonly readyState: number;
  /** The bytes that have been sent but have not left yet. The transport closes if they pass `MAX_UNSENT_BYTES`. */
  readonly bufferedAmount: number;
  /** The transport sets this to `"arraybuffer"`, unless it is `"nodebuffer"`. */
  binaryType: string;
  /** Sends a text or binary frame. The parameter is `never` so that the types of every implementation fit. */
  send(data: never): void;
  /** Closes the socket. */
  close(code?: number, reason?: string): void;
  /** Adds a listener for `open`, `message`, `error` or `close`. */
  addEventListener(event: never, listener: never): void;
}

const CONNECTING = 0;
const OPEN = 1;
const NORMAL_CLOSURE = 1000;
/** A browser may close only with 1000 or a code from the private range. */
const CLOSED_WITH_REASON = 4000;
/** A server closes with this when the app has too many sockets. It is 4000 plus the HTTP status for that. */
const CLOSED_AS_BUSY = 4429;
const MAX_REASON_BYTES = 123;

/**
 * A transport over a WebSocket that is open or still connecting. A socket that does not open within 15 s is given up.
 *
 * It sends MessagePack in binary frames. If the other side sends JSON in text frames, as a stock JSON-RPC client does,
 * it changes to those.
 */
export function webSocketTransport(socket: WebSocketLike): Transport {
  return buildTransport((inbox) => {
    const on = <Event>(event: string, listener: (event: Event) => void): void =>
      socket.addEventListener(event as never, listener as never);
    const fail = (message: string): void => inbox.close(new RpcError("closed", message));
    const lose = (how: string): void =>
      inbox.close(new RpcError("closed", `There is no connection: the WebSocket ${how}`, undefined, "no-connection"));
    let encode: typeof encodeBinary | typeof encodeText = encodeBinary;
    const waiting: (Uint8Array | string)[] = [];
    let waitingBytes = 0;

    const deadline =
      socket.readyState === CONNECTING ? setTimeout(fail, CONNECT_TIMEOUT_MS, "The server did not answer") : undefined;
    const flush = (): void => {
      clearTimeout(deadline);
      for (const frame of waiting.splice(0)) socket.send(frame as never);
      waitingBytes = 0;
    };

    // `ws` gives Buffers by default, which saves it a copy.
    if (socket.binaryType !== "nodebuffer") socket.binaryType = "arraybuffer";
    on("open", flush);
    // Only `ws` exposes its TCP socket, whose byte count shows that part of a message has arrived.
    let connection: { bytesRead: number } | undefined;
    Object(socket).on?.("upgrade", (response: { socket: typeof connection }) => (connection = response.socket));
    on<{ data: string | Uint8Array | ArrayBuffer }>("message", ({ data }) =>
      inbox.decode(() => {
        if (typeof data !== "string") return decodeBinary(isBytes(data) ? data : new Uint8Array(data));
        encode = encodeText;
        return decodeText(data);
      }),
    );
    on<{ message?: string }>("error", ({ message }) =>
      lose(`failed: ${message || "the server is unreachable, or it refused the token, the origin or the path"}`),
    );
    on<{ code: number; reason: string }>("close", ({ code, reason }) => {
      if (code === NORMAL_CLOSURE && !reason) inbox.close();
      else if (code === CLOSED_AS_BUSY) inbox.close(new RpcError("busy", reason, undefined, "share-used"));
      else if (reason) fail(reason);
      else lose(`closed with code ${code}`);
    });
    if (socket.readyState > OPEN) lose("is already closed");

    return {
      reportsClose: true,
      bytesReceived: () => connection?.bytesRead ?? 0,
      send(message) {
        const frame = encode(message);
        if (socket.bufferedAmount + waitingBytes > MAX_UNSENT_BYTES) fail("The other side is not reading");
        else if (socket.readyState === CONNECTING) {
          waiting.push(frame);
          waitingBytes += frame.length;
        } else {
          if (waiting.length > 0) flush();
          socket.send(frame as never);
        }
      },
      release(reason) {
        clearTimeout(deadline);
        const text = reason?.message ?? "";
        const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_REASON_BYTES));
        socket.close(reason ? CLOSED_WITH_REASON : NORMAL_CLOSURE, text.slice(0, read));
      },
    };
  });
}

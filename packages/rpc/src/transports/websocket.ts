import { RpcError } from "../error.ts";
import { isBytes } from "../internal/bytes.ts";
import { CONNECT_TIMEOUT_MS, MAX_UNSENT_BYTES } from "../limits.ts";
import { decodeBinary, decodeText, encodeBinary, encodeText } from "../wire/codec.ts";
import { buildTransport, type Transport } from "./transport.ts";

/** The browser's `WebSocket`, or one from `ws`. */
export interface WebSocketLike {
  readonly readyState: number;
  readonly bufferedAmount: number;
  binaryType: string;
  send(data: never): void;
  close(code?: number, reason?: string): void;
  addEventListener(event: never, listener: never): void;
}

const CONNECTING = 0;
const OPEN = 1;
const NORMAL_CLOSURE = 1000;
/** A browser may close only with 1000 or a code from the private range. */
const CLOSED_WITH_REASON = 4000;
const MAX_REASON_BYTES = 123;

/**
 * A transport over a WebSocket, open or still connecting. It sends MessagePack in binary frames, and changes to
 * JSON in text frames if the other side uses those, as a stock JSON-RPC client does.
 */
export function webSocketTransport(socket: WebSocketLike): Transport {
  return buildTransport((inbox) => {
    const on = <Event>(event: string, listener: (event: Event) => void): void =>
      socket.addEventListener(event as never, listener as never);
    const fail = (message: string): void => inbox.close(new RpcError("closed", message));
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
    // Only `ws` shows the connection under it.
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
      fail(
        `The WebSocket failed: ${message || "the server is unreachable, or it refused the token, the origin or the path"}`,
      ),
    );
    on<{ code: number; reason: string }>("close", ({ code, reason }) => {
      if (code === NORMAL_CLOSURE && !reason) inbox.close();
      else fail(reason || `The WebSocket closed with code ${code}`);
    });
    if (socket.readyState > OPEN) fail("The WebSocket is already closed");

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

import { ERROR_NUMBERS, isCode, RpcError, type RpcErrorCode, toRpcError } from "../error.ts";

/** A JSON-RPC 2.0 request, notification or response, holding plain data and `Uint8Array`s. */
export interface Message {
  /** The version of JSON-RPC. */
  jsonrpc: "2.0";
  /** Pairs a request with its response. A notification has none. */
  id?: string | number | null;
  /** What a request or a notification calls. */
  method?: string;
  /** The method's argument. */
  params?: unknown;
  /** The value in a response to a call that succeeded. */
  result?: unknown;
  /** The error in a response to a call that failed. */
  error?: { code: number; message: string; data?: unknown };
}

type WireError = NonNullable<Message["error"]>;

/** The caller no longer wants the answer to `{ id }`. */
export const CANCEL = "$/cancelRequest";
/** The sender is closing, with `{ reason? }`, on a wire that has no way of its own to say so. */
export const CLOSE = "$/close";
/** The sender has started afresh on the same wire, and knows nothing of its earlier calls. */
export const RESTART = "$/restart";

/** Longer error messages are cut, so that a failure can always be sent. */
const MAX_ERROR_CHARS = 16_384;

export function notification(method: string, params?: unknown): Message {
  return params === undefined ? { jsonrpc: "2.0", method } : { jsonrpc: "2.0", method, params };
}

export function isJsonRpc(value: unknown): value is Message {
  return (value as Message | null | undefined)?.jsonrpc === "2.0";
}

export function assertMessage(value: unknown): asserts value is Message {
  if (!isJsonRpc(value)) throw new RpcError("invalid", 'expected one object with jsonrpc: "2.0"');
  const { id, method } = value;
  if (id != null && typeof id !== "number" && (typeof id !== "string" || id.length > 256)) {
    throw new RpcError("invalid", "id must be a number or a string of at most 256 characters");
  }
  const isResponse = method === undefined && id !== undefined && ("result" in value || value.error != null);
  if (typeof method !== "string" && !isResponse) {
    throw new RpcError("invalid", "expected a method, or an id with a result or an error");
  }
}

export function toWireError(thrown: unknown): WireError {
  const { code, message, data, reason } = toRpcError(thrown);
  return {
    code: ERROR_NUMBERS[code],
    message: message.slice(0, MAX_ERROR_CHARS),
    data: { code, ...(data !== undefined && { detail: data }), ...(reason !== undefined && { reason }) },
  };
}

export function fromWireError(error: Partial<WireError>): RpcError {
  const message = typeof error.message === "string" ? error.message : "The other side gave no reason";
  const { code, detail, reason } = Object(error.data);
  if (isCode(code)) return new RpcError(code, message, detail, typeof reason === "string" ? reason : undefined);
  // A stock JSON-RPC server gives only the number.
  const standard: RpcErrorCode[] = ["invalid", "unavailable", "aborted"];
  return new RpcError(standard.find((name) => ERROR_NUMBERS[name] === error.code) ?? "failed", message, error.data);
}

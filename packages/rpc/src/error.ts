/** Each code's number in a JSON-RPC error: the standard one where there is one, else the server-defined range. */
export const ERROR_NUMBERS = {
  invalid: -32602,
  unavailable: -32601,
  aborted: -32800,
  failed: -32000,
  closed: -32001,
  denied: -32002,
  busy: -32003,
  timeout: -32004,
} as const;

/** Why a call failed. */
export type RpcErrorCode = "invalid" | "closed" | "aborted" | "denied" | "unavailable" | "busy" | "timeout" | "failed";

/** A failure that keeps its code, reason, message and data across the wire. */
export class RpcError extends Error {
  override readonly name = "RpcError";
  readonly code: RpcErrorCode;
  readonly data?: unknown;
  /** Tells apart the causes that share a code, such as `"menu"` for `busy`. Later releases may add reasons. */
  declare readonly reason?: string;

  constructor(code: RpcErrorCode, message: string = code, data?: unknown, reason?: string) {
    super(message);
    this.code = code;
    if (data !== undefined) this.data = data;
    if (reason !== undefined) this.reason = reason;
  }
}

/** Whether `error` is an `RpcError`, with `code` if given. Unlike `instanceof`, it works across copies of this package. */
export function isRpcError(error: unknown, code?: RpcErrorCode): error is RpcError {
  const candidate = error as Partial<RpcError> | null | undefined;
  return candidate?.name === "RpcError" && isCode(candidate.code) && (code === undefined || candidate.code === code);
}

export function isCode(code: unknown): code is RpcErrorCode {
  return typeof code === "string" && Object.hasOwn(ERROR_NUMBERS, code);
}

import { isRpcError, RpcError } from "../error.ts";

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  const message = typeof error === "string" ? error : (error as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : "Unknown error";
}

/** Returns an `RpcError` unchanged, and turns anything else into one with the code `failed`. */
export function toRpcError(error: unknown): RpcError {
  return isRpcError(error) ? error : new RpcError("failed", messageOf(error));
}

export function abortedError(): RpcError {
  return new RpcError("aborted", "The call was aborted");
}

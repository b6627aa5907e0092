import { isBytes } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";

/** Input is sent in pieces of this length. One fits in a message even as text in which JSON escapes every character. */
export const INPUT_PIECE_LENGTH = 512 * 1024;

const encoder = /* @__PURE__ */ new TextEncoder();

/**
 * Turns input into bytes that nobody else holds. Text becomes UTF-8, and an array is copied so that it can be reused.
 */
export function inputBytes(data: string | Uint8Array): Uint8Array {
  if (typeof data === "string") return encoder.encode(data);
  if (isBytes(data)) return new Uint8Array(data);
  throw new RpcError("invalid", `data must be a string or a Uint8Array, got ${typeof data}`);
}

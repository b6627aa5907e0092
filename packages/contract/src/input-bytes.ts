import { RpcError } from "@pstdio/rpc";
import { isBytes } from "@pstdio/rpc/internal";

/** Fits in a message on any wire, even as text in which JSON escapes every character. */
export const INPUT_PIECE_LENGTH = 512 * 1024;

const encoder = new TextEncoder();

/** Input as bytes of its own: text as UTF-8, and an array copied so that the caller may reuse it. */
export function inputBytes(data: string | Uint8Array): Uint8Array {
  if (typeof data === "string") return encoder.encode(data);
  if (isBytes(data)) return new Uint8Array(data);
  throw new RpcError("invalid", `data must be a string or a Uint8Array, got ${typeof data}`);
}

/** Views of `bytes` of at most `size` each. Nothing still gives one piece, so that an empty write is checked too. */
export function* pieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  let start = 0;
  do {
    yield bytes.subarray(start, start + size);
    start += size;
  } while (start < bytes.length);
}

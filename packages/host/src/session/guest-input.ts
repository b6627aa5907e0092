import { MAX_GUEST_INPUT_BYTES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** Throws `busy` if this many bytes are more than one guest may have waiting for its programs. */
export function checkGuestInput(bytes: number): void {
  if (bytes <= MAX_GUEST_INPUT_BYTES) return;
  throw new RpcError(
    "busy",
    `Too much input is waiting for this guest's programs: at most ${MAX_GUEST_INPUT_BYTES} bytes`,
  );
}

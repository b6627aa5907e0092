import { MAX_GUEST_INPUT_BYTES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** Counts the input that one guest has waiting for its programs, whichever API it came through. */
export class GuestInput {
  #bytes = 0;

  /** Counts `bytes` until `send` has settled. It throws `busy` at once if they would be too many. */
  admit<Result>(bytes: Uint8Array, send: (bytes: Uint8Array) => Promise<Result>): Promise<Result> {
    const { length } = bytes;
    if (this.#bytes + length > MAX_GUEST_INPUT_BYTES) {
      const limit = `at most ${MAX_GUEST_INPUT_BYTES} bytes`;
      throw new RpcError("busy", `Too much input is waiting for this guest's programs: ${limit}`);
    }
    const sent = send(bytes);
    const release = (): number => (this.#bytes -= length);
    this.#bytes += length;
    sent.then(release, release);
    return sent;
  }
}

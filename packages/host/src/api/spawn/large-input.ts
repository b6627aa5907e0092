import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Claim } from "../../share.ts";
import type { Gate } from "../gate.ts";

/** Puts together one guest's input that took several messages. */
export class LargeInput {
  readonly #pieces = new ByteQueue();
  readonly #gate: Gate;
  /** The pieces count as waiting input. */
  readonly #claim: Claim;

  constructor(gate: Gate) {
    this.#gate = gate;
    this.#claim = gate.take("input", 0);
    onAbort(gate.peer.signal, this.#claim.release);
  }

  add(data: Uint8Array, offset: number): null {
    const fits = offset + data.length <= MAX_QUEUED_INPUT_BYTES;
    if (offset !== this.#pieces.length || !fits) this.#takeAll();
    if (!fits) throw new RpcError("invalid", `Input may be at most ${MAX_QUEUED_INPUT_BYTES} bytes`);
    if (offset !== this.#pieces.length) throw new RpcError("invalid", "offset must be the length staged so far, or 0");
    this.#claim.resize(offset + data.length);
    this.#pieces.push(inputBytes(data));
    return null;
  }

  /** Passes the whole input to `send`. If an earlier piece of it was refused, it throws and sends nothing. */
  deliver<Result>(
    { data, staged = 0 }: { data: string | Uint8Array; staged?: number | undefined },
    send: (bytes: Uint8Array) => Promise<Result>,
  ): Promise<Result> {
    if (staged !== this.#pieces.length) this.#takeAll();
    if (staged !== this.#pieces.length) throw new RpcError("busy", "Part of this input was refused, so none was sent");
    this.#pieces.push(inputBytes(data));
    return this.#gate.admitInput(this.#takeAll(), send);
  }

  #takeAll(): Uint8Array {
    this.#claim.resize(0);
    return this.#pieces.take(Infinity);
  }
}

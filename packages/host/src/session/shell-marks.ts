import type { Channel } from "@pstdio/contract";
import { Handlers } from "@pstdio/rpc/internal/async";
import type { Subscriber } from "./fan-out.ts";

/** A shell's word that a command starts, or that its prompt is back. `start` and `end` are its offsets in the output. */
export type ShellMark = { start: number; end: number } & ({ kind: "command" } | { kind: "prompt"; exitCode: number });

const BEL = 0x07;
/** Longer than any mark. */
const LOOK_BACK_BYTES = 128;
const MARK = /\x1b\]133;(?:C|D;(\d{1,3}));pstdio=([0-9a-f]+)-(\d{1,15})$/;

/**
 * Finds the marks that a shell's hooks print. Each holds the session's secret and a rising number, so neither another
 * program's marks nor a replay of this session's own can pass for one.
 */
export class ShellMarks implements Subscriber {
  readonly handlers = new Handlers<[ShellMark]>();
  latest: ShellMark | undefined;
  #secret: string | undefined;
  #number = -1;
  #offset = 0;
  /** The end of the output so far, one character for each byte, in case a mark is split between chunks. */
  #before = "";

  opened({ markSecret }: Channel): void {
    this.#secret = markSecret;
  }

  data(chunk: Uint8Array): undefined {
    if (this.#secret !== undefined) {
      for (let at = chunk.indexOf(BEL); at !== -1; at = chunk.indexOf(BEL, at + 1)) {
        const last = chunk[at - 1];
        // A mark ends in a digit, which spares most bells the decoding.
        if (last === undefined || (last >= 0x30 && last <= 0x39)) this.#consider(this.#upTo(chunk, at), at);
      }
      this.#before = this.#upTo(chunk, chunk.length);
    }
    this.#offset += chunk.length;
  }

  #upTo(chunk: Uint8Array, end: number): string {
    const text = String.fromCharCode(...chunk.subarray(Math.max(0, end - LOOK_BACK_BYTES), end));
    return (this.#before + text).slice(-LOOK_BACK_BYTES);
  }

  #consider(text: string, bellAt: number): void {
    const [whole = "", status, secret, number] = MARK.exec(text) ?? [];
    if (secret !== this.#secret || Number(number) <= this.#number) return;
    this.#number = Number(number);
    const place = { start: this.#offset + bellAt - whole.length, end: this.#offset + bellAt + 1 };
    this.latest =
      status === undefined ? { kind: "command", ...place } : { kind: "prompt", exitCode: Number(status), ...place };
    this.handlers.emit(this.latest);
  }
}

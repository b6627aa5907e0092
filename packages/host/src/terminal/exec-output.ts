import { type ExecResult, MAX_EXEC_OUTPUT_BYTES } from "@pstdio/contract";
import { fromCharacterStart, textOf, WholeCharacters } from "@pstdio/contract/internal";
import { ByteQueue } from "@pstdio/rpc/internal";

const HALF = MAX_EXEC_OUTPUT_BYTES / 2;

/** The beginning and the end of a command's output, however much there is. */
export class ExecOutput {
  readonly #head = new ByteQueue();
  readonly #tail = new ByteQueue();
  #total = 0;

  push(chunk: Uint8Array): void {
    this.#total += chunk.length;
    const room = HALF - this.#head.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    if (chunk.length > room) this.#tail.push(chunk.subarray(room));
    if (this.#tail.length > HALF) this.#tail.take(this.#tail.length - HALF);
  }

  /** Call it once, at the end. */
  finish(): Pick<ExecResult, "output" | "truncated"> {
    if (this.#total <= MAX_EXEC_OUTPUT_BYTES) {
      this.#head.push(this.#tail.peek());
      return { output: textOf(this.#head.peek()) };
    }
    const head = new WholeCharacters().push(this.#head.peek());
    const tail = fromCharacterStart(this.#tail.peek());
    const omitted = this.#total - head.length - tail.length;
    return { output: `${textOf(head)}\n[${omitted} bytes omitted]\n${textOf(tail)}`, truncated: true };
  }
}

import { ByteQueue, fromCharacterStart, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";

/** The beginning and the end of a command's output, however much there is. */
export class ExecOutput {
  readonly #head = new ByteQueue();
  readonly #tail = new ByteQueue();
  readonly #half: number;
  #total = 0;

  constructor(maxBytes: number) {
    this.#half = maxBytes / 2;
  }

  get isCut(): boolean {
    return this.#total > 2 * this.#half;
  }

  push(chunk: Uint8Array): void {
    this.#total += chunk.length;
    const room = this.#half - this.#head.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    if (chunk.length > room) this.#tail.push(chunk.subarray(room));
    if (this.#tail.length > this.#half) this.#tail.take(this.#tail.length - this.#half);
  }

  /** Call it once, at the end. */
  finish(): string {
    if (!this.isCut) {
      this.#head.push(this.#tail.peek());
      return textOf(this.#head.peek());
    }
    const head = new WholeCharacters().push(this.#head.peek());
    const tail = fromCharacterStart(this.#tail.peek());
    const omitted = this.#total - head.length - tail.length;
    return `${textOf(head)}\n[${omitted} bytes omitted]\n${textOf(tail)}`;
  }
}

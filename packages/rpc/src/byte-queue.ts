const EMPTY = new Uint8Array(0);

/** Bytes in order, joined into one array, so a million tiny chunks cost no more than their bytes. */
export class ByteQueue {
  #buffer: Uint8Array = EMPTY;
  #start = 0;
  #end = 0;

  get length(): number {
    return this.#end - this.#start;
  }

  /** The queue may keep `chunk` itself, so the caller must not change it afterwards. */
  push(chunk: Uint8Array): void {
    const { length } = this;
    if (length === 0) {
      this.#replace(chunk, chunk.length);
      return;
    }
    if (this.#end + chunk.length > this.#buffer.length) {
      // Never in place: what `take` has handed out still points into the old array.
      const grown = new Uint8Array(2 * length + chunk.length);
      grown.set(this.peek());
      this.#replace(grown, length);
    }
    this.#buffer.set(chunk, this.#end);
    this.#end += chunk.length;
  }

  /** A view of everything queued. */
  peek(): Uint8Array {
    return new Uint8Array(this.#buffer.buffer, this.#buffer.byteOffset + this.#start, this.length);
  }

  /** Removes up to `max` bytes from the front. */
  take(max: number): Uint8Array {
    const taken = new Uint8Array(
      this.#buffer.buffer,
      this.#buffer.byteOffset + this.#start,
      Math.min(max, this.length),
    );
    this.#start += taken.length;
    if (this.length === 0) this.#replace(EMPTY, 0);
    return taken;
  }

  #replace(buffer: Uint8Array, length: number): void {
    this.#buffer = buffer;
    this.#start = 0;
    this.#end = length;
  }
}

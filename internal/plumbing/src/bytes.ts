export const tagOf = (value: unknown): string => Object.prototype.toString.call(value);

/**
 * Checks the tag and not the constructor, which differs for an array from a frame, a VM context or a test environment.
 */
export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && tagOf(value) === "[object Uint8Array]";
}

/**
 * Views of `bytes` of at most `size` each. Empty input yields one empty piece, so that an empty write is checked too.
 */
export function* pieces(bytes: Uint8Array, size: number): Generator<Uint8Array> {
  let start = 0;
  do {
    yield bytes.subarray(start, start + size);
    start += size;
  } while (start < bytes.length);
}

export function joinBytes(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

const EMPTY = new Uint8Array(0);

/** A queue of bytes. It joins chunks into one array, so that a million tiny ones cost no more than their bytes. */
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
      // Always move to a new array, because the views that `take` has returned still point into the old one.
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

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;

/** Decodes UTF-8 that ends at a character boundary. It keeps a leading byte order mark. */
export function textOf(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** Drops the leading bytes that belong to a character whose start was cut off. */
export function fromCharacterStart(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (start < 3 && isContinuation(bytes[start])) start++;
  return bytes.subarray(start);
}

/** Recuts UTF-8 so that no chunk splits a character. Unlike a streaming decoder, it keeps byte offsets exact. */
export class WholeCharacters {
  #partial: Uint8Array = EMPTY;

  push(chunk: Uint8Array): Uint8Array {
    const bytes = this.#partial.length > 0 ? joinBytes(this.#partial, chunk) : chunk;
    let last = bytes.length - 1;
    while (last > bytes.length - 3 && isContinuation(bytes[last])) last--;
    const lead = bytes[last] ?? 0;
    const needed = lead > 0xf4 || lead < 0xc2 ? 1 : Math.clz32(~(lead << 24));
    const end = last >= 0 && last + needed > bytes.length ? last : bytes.length;
    this.#partial = end < bytes.length ? bytes.slice(end) : EMPTY;
    return bytes.subarray(0, end);
  }

  /** Gives the bytes that are still held, which are the start of a character that never ended. */
  flush(): Uint8Array {
    const partial = this.#partial;
    this.#partial = EMPTY;
    return partial;
  }
}

/** 96 random bits in hex. `crypto.randomUUID` would do, but an insecure page does not have it. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(16).padStart(8, "0")).join("");
}

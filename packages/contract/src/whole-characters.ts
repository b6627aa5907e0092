const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });
const NOTHING = new Uint8Array(0);

const isContinuation = (byte: number | undefined): boolean => byte !== undefined && (byte & 0xc0) === 0x80;

/** Decodes bytes that end at a character boundary. A BOM is content like any other. */
export function textOf(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

/** `bytes` without the remains of a character that was cut off before them. */
export function fromCharacterStart(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (start < 3 && isContinuation(bytes[start])) start++;
  return bytes.subarray(start);
}

/** Recuts UTF-8 so that no chunk splits a character. Unlike a streaming decoder, it keeps byte offsets exact. */
export class WholeCharacters {
  #partial: Uint8Array = NOTHING;

  push(chunk: Uint8Array): Uint8Array {
    let bytes = chunk;
    if (this.#partial.length > 0) {
      bytes = new Uint8Array(this.#partial.length + chunk.length);
      bytes.set(this.#partial);
      bytes.set(chunk, this.#partial.length);
    }
    let last = bytes.length - 1;
    while (last > bytes.length - 3 && isContinuation(bytes[last])) last--;
    const lead = bytes[last] ?? 0;
    const needed = lead > 0xf4 || lead < 0xc2 ? 1 : Math.clz32(~(lead << 24));
    const end = last >= 0 && last + needed > bytes.length ? last : bytes.length;
    this.#partial = end < bytes.length ? bytes.slice(end) : NOTHING;
    return bytes.subarray(0, end);
  }

  /** The start of a character that never ended. */
  flush(): Uint8Array {
    const partial = this.#partial;
    this.#partial = NOTHING;
    return partial;
  }
}

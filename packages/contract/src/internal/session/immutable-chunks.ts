const immutable = new WeakSet<Uint8Array>();

/** Promises that nothing will change `chunk` again, which spares a flood one copy of every byte. */
export function markImmutable(chunk: Uint8Array): Uint8Array {
  // Part of an array would keep the rest alive, and carry it to the screen's thread.
  if (chunk.length === chunk.buffer.byteLength) immutable.add(chunk);
  return chunk;
}

/** The same bytes, in an array that stays as it is. */
export function immutableCopy(chunk: Uint8Array): Uint8Array {
  return immutable.has(chunk) ? chunk : new Uint8Array(chunk);
}

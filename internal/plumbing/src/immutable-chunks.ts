/** Each package has its own copy of this file, and one marks the chunks that another reads. So they share the set. */
function immutable(): WeakSet<Uint8Array> {
  const shared: Record<symbol, WeakSet<Uint8Array>> = globalThis;
  const key = Symbol.for("pstdio.immutable-chunks");
  shared[key] ??= new WeakSet();
  return shared[key];
}

/** Records that nothing will change `chunk` again, so that `immutableCopy` need not copy it. */
export function markImmutable(chunk: Uint8Array): Uint8Array {
  // A view of a larger buffer is still copied. It would keep that buffer alive, and send it to the screens' thread.
  if (chunk.length === chunk.buffer.byteLength) immutable().add(chunk);
  return chunk;
}

/** Gives the same bytes in an array that will never change. */
export function immutableCopy(chunk: Uint8Array): Uint8Array {
  return immutable().has(chunk) ? chunk : new Uint8Array(chunk);
}

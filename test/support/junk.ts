import fc from "fast-check";

const awkward = [
  ...[undefined, null, true, "", " ", "\0", "\ud800", "__proto__", "constructor", "toString", "../x", "x".repeat(65)],
  ...[-1, 0, 1, 2, 0.5, 501, 1001, 2 ** 31, 2 ** 53 - 1, 2 ** 53, 1e308, [], [""], [0], {}],
  ...[{ toString: 0, valueOf: 0 }, { length: 9 }, { $bytes: "AA==" }, new Uint8Array()],
];

/** Any value that a message can hold, and mostly one at an edge. */
export const junk = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...awkward) },
  fc.jsonValue({ maxDepth: 2 }).filter((value) => !JSON.stringify(value).includes('"__proto__":')),
  fc.uint8Array(),
);

/** Values of `valid` with one field, at any depth, replaced by junk. */
export const nearly = (valid) =>
  fc.tuple(valid, fc.array(fc.nat(), { minLength: 1, maxLength: 3 }), junk).map(([value, path, bad]) => {
    const spoil = (part, [step, ...rest]) => {
      const keys =
        step === undefined || typeof part !== "object" || ArrayBuffer.isView(part) ? [] : Object.keys(part ?? {});
      if (keys.length === 0) return bad;
      const key = keys[step % keys.length];
      return Object.assign(Array.isArray(part) ? [...part] : { ...part }, { [key]: spoil(part[key], rest) });
    };
    return spoil(value, path);
  });

/** The bytes of `valid`, with a few inserted, overwritten or removed. */
export const mutated = (valid) =>
  fc
    .tuple(valid, fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 2 })), { maxLength: 3 }))
    .map(([bytes, edits]) => {
      const all = [...bytes];
      for (const [at, removed, added] of edits) all.splice(at % (all.length + 1), removed, ...added);
      return Buffer.from(all);
    });

export const cuts = fc.array(fc.nat(), { maxLength: 12 });

/** `bytes` in pieces, none of them empty. */
export function cutAt(bytes, places) {
  const edges = [...new Set([0, bytes.length, ...places.map((at) => at % (bytes.length + 1))])].sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => bytes.subarray(edges[index], end));
}

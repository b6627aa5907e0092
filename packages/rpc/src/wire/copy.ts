import { isBytes } from "@pstdio/plumbing/bytes";

/**
 * A deep copy of data that has been weighed, without its undefined fields. `convert` sees every object first, and
 * whatever it returns takes that object's place.
 */
export function copyData(value: unknown, convert: (value: object) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const converted = convert(value);
  if (converted !== undefined) return converted;
  if (Array.isArray(value)) return value.map((item) => copyData(item, convert));
  const copy: Record<string, unknown> = { ...value };
  for (const key of Object.keys(copy)) {
    const member = copy[key];
    if (member === undefined) delete copy[key];
    else if (typeof member === "object") copy[key] = copyData(member, convert);
  }
  return copy;
}

/** A copy that shares nothing with the original. */
export function snapshot<Data>(data: Data): Data {
  return copyData(data, (value) => (isBytes(value) ? new Uint8Array(value) : undefined)) as Data;
}

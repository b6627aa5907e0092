import { createHash } from "node:crypto";

/** One record of a history file, as docs/store.md lays it out. */
export interface StoredRecord {
  kind: number;
  /** The number of bytes of output that came before this record. For an entry or a command it is the key. */
  offset: number;
  time: number;
  body: Buffer;
}

export const OUTPUT = 1;
export const SIZE = 2;
export const STATUS = 3;
export const ENTRY = 4;
export const EXEC = 5;

export const HEADER_BYTES = 27;

/** Records are kept small, because one damaged byte loses its whole record. */
export const MAX_BODY_BYTES = 16 * 1024;

/** Neither 0xff nor 0xfe occurs in UTF-8, so a search for the next record seldom stops in text. */
const MARK = Buffer.from([0xff, 0x70, 0x73, 0xfe]);

/**
 * The checksum covers the session's id. Output can itself contain records, as after `cat` of another session's history,
 * and those then fail the check.
 */
function checksum(id: string, header: Buffer, body: Uint8Array): number {
  return createHash("sha256").update(id).update(header.subarray(8)).update(body).digest().readUInt32LE(0);
}

/** What comes before `body` in its record. */
export function encodeHeader(id: string, kind: number, offset: number, time: number, body: Uint8Array): Buffer {
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.set(MARK);
  header.writeUInt8(kind, 8);
  header.writeUInt16LE(body.length, 9);
  header.writeDoubleLE(offset, 11);
  header.writeDoubleLE(time, 19);
  header.writeUInt32LE(checksum(id, header, body), 4);
  return header;
}

export function encodeRecord(id: string, kind: number, offset: number, time: number, body: Uint8Array): Buffer {
  return Buffer.concat([encodeHeader(id, kind, offset, time, body), body]);
}

/**
 * Yields the intact records of a file. `onDamage` is called for each stretch that is skipped, with whether it is at the
 * end of the file.
 */
export function* decodeRecords(
  id: string,
  file: Buffer,
  onDamage?: (isLast: boolean) => void,
): Generator<StoredRecord> {
  let wholeTo = 0;
  for (let at = file.indexOf(MARK); at !== -1; at = file.indexOf(MARK, Math.max(at + 1, wholeTo))) {
    const record = recordAt(id, file, at);
    if (!record) continue;
    if (at > wholeTo) onDamage?.(false);
    wholeTo = at + HEADER_BYTES + record.body.length;
    yield record;
  }
  if (wholeTo < file.length) onDamage?.(true);
}

function recordAt(id: string, file: Buffer, at: number): StoredRecord | undefined {
  if (at + HEADER_BYTES > file.length) return undefined;
  const end = at + HEADER_BYTES + file.readUInt16LE(at + 9);
  const [header, body] = [file.subarray(at, at + HEADER_BYTES), file.subarray(at + HEADER_BYTES, end)];
  if (end > file.length || checksum(id, header, body) !== file.readUInt32LE(at + 4)) return undefined;
  return {
    kind: file.readUInt8(at + 8),
    offset: file.readDoubleLE(at + 11),
    time: file.readDoubleLE(at + 19),
    body,
  };
}

export function encodeSize(cols: number, rows: number): Buffer {
  const body = Buffer.alloc(4);
  body.writeUInt16LE(cols, 0);
  body.writeUInt16LE(rows, 2);
  return body;
}

export function decodeSize({ body, time }: StoredRecord): { cols: number; rows: number; time: number } {
  return { cols: body.readUInt16LE(0), rows: body.readUInt16LE(2), time };
}

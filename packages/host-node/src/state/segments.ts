import { closeSync, openSync, readdirSync, rmSync, writevSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "./missing.ts";
import { encodeHeader, encodeSize, HEADER_BYTES, MAX_BODY_BYTES, OUTPUT, SIZE } from "./records.ts";

/** A read checks a segment from its start, so these two limits bound the cost of seeking. */
const SEGMENT_BYTES = 512 * 1024;
const SEGMENT_RECORDS = 4096;

/** Segments are dropped whole. With this many, a history at its cap is at most a sixteenth short of it. */
const SEGMENTS_PER_CAP = 16;

const SEGMENT_NAME = /^\d{16}-\d+\.log$/;

/** Lists a session's segment files, oldest first, each with the offset at which it starts. */
export function segmentsIn(folder: string): { path: string; start: number }[] {
  return (unlessMissing(() => readdirSync(folder)) ?? [])
    .filter((name) => SEGMENT_NAME.test(name))
    .map((name) => ({ name, start: Number(name.slice(0, 16)), serial: Number.parseInt(name.slice(17), 10) }))
    .sort((a, b) => a.serial - b.serial)
    .map(({ name, start }) => ({ path: join(folder, name), start }));
}

interface Segment {
  path: string;
  outputBytes: number;
  fileBytes: number;
  records: number;
}

/**
 * How much a segment counts towards a cap. It is its output, but at least half of its file, so that resizes and tiny
 * records count too.
 */
function weightOf({ outputBytes, fileBytes }: Segment): number {
  return Math.max(outputBytes, Math.ceil(fileBytes / 2));
}

/** Appends records to a session's segments and keeps them within its cap. After a throw, call `abandon`. */
export class SegmentWriter {
  readonly #id: string;
  readonly #folder: string;
  readonly #cap: number;
  readonly #segmentBytes: number;
  readonly #full: { path: string; weight: number }[] = [];
  #fullWeight = 0;
  #serial = 0;
  /** The part of the cap that the session's timeline is using. */
  reserved = 0;
  #open: { segment: Segment; fd: number; writtenBytes: number; unwritten: Uint8Array[] } | undefined;

  constructor(id: string, folder: string, cap: number) {
    this.#id = id;
    this.#folder = folder;
    this.#cap = cap;
    this.#segmentBytes = Math.min(SEGMENT_BYTES, Math.max(cap / SEGMENTS_PER_CAP, Math.min(cap, 4 * HEADER_BYTES), 1));
  }

  get weight(): number {
    return this.#fullWeight + (this.#open ? weightOf(this.#open.segment) : 0);
  }

  /** Appends output. `size` is the terminal's current size, which is recorded at the start of each new segment. */
  output(bytes: Uint8Array, offset: number, time: number, size: Size): void {
    for (let at = 0; at < bytes.length; ) {
      const room = Math.ceil(this.#segmentBytes - this.#withRoom(offset + at, size).outputBytes);
      const body = bytes.subarray(at, at + Math.min(room, MAX_BODY_BYTES));
      this.#add(OUTPUT, offset + at, time, body);
      at += body.length;
    }
  }

  resized(offset: number, size: Size): void {
    const before = this.#open?.segment;
    // A new segment already begins with the size.
    if (this.#withRoom(offset, size) === before) this.#add(SIZE, offset, size.time, encodeSize(size.cols, size.rows));
  }

  /** Hands every record so far to the kernel. */
  write(): void {
    const open = this.#open;
    while (open && open.writtenBytes < open.segment.fileBytes) {
      // The pieces are not joined first, because the garbage of a flood would cost more than writing it does.
      const count = writevSync(open.fd, open.unwritten);
      open.writtenBytes += count;
      const isWhole = open.writtenBytes === open.segment.fileBytes;
      open.unwritten = isWhole ? [] : [Buffer.concat(open.unwritten).subarray(count)];
    }
    while (this.#full.length > 0 && this.weight + this.reserved > this.#cap) this.dropOldest();
  }

  /** Closes the open segment, so that nothing is ever written after a torn record. */
  abandon(): void {
    if (!this.#open) return;
    const { segment, fd, writtenBytes } = this.#open;
    this.#open = undefined;
    closeSync(fd);
    if (writtenBytes === 0) return rmSync(segment.path, { force: true });
    const weight = Math.min(weightOf(segment), writtenBytes);
    this.#full.push({ path: segment.path, weight });
    this.#fullWeight += weight;
  }

  /** Deletes the oldest full segment, if there is one. */
  dropOldest(): void {
    const [oldest] = this.#full;
    if (!oldest) return;
    rmSync(oldest.path, { force: true });
    this.#full.shift();
    this.#fullWeight -= oldest.weight;
  }

  #withRoom(offset: number, size: Size): Segment {
    const last = this.#open?.segment;
    // The size record alone never fills a segment, however small the cap.
    if (last && (last.records === 1 || (last.records < SEGMENT_RECORDS && weightOf(last) < this.#segmentBytes)))
      return last;
    this.write();
    this.abandon();
    const path = join(this.#folder, `${String(offset).padStart(16, "0")}-${this.#serial++}.log`);
    const segment = { path, outputBytes: 0, fileBytes: 0, records: 0 };
    this.#open = { segment, fd: openSync(path, "a", 0o600), writtenBytes: 0, unwritten: [] };
    this.#add(SIZE, offset, size.time, encodeSize(size.cols, size.rows));
    return segment;
  }

  #add(kind: number, offset: number, time: number, body: Uint8Array): void {
    if (!this.#open) return;
    const { segment, unwritten } = this.#open;
    unwritten.push(encodeHeader(this.#id, kind, offset, time, body), body);
    segment.records++;
    segment.fileBytes += HEADER_BYTES + body.length;
    if (kind === OUTPUT) segment.outputBytes += body.length;
  }
}

/** A terminal's size, and when it was set. */
export interface Size {
  cols: number;
  rows: number;
  time: number;
}

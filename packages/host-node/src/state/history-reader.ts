import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import type { HistoryEntry, HistoryPage, StoredSession } from "@pstdio/host/internal";
import { messageOf } from "@pstdio/plumbing/errors";
import { throwIfShortage } from "./missing.ts";
import { decodeRecords, decodeSize, OUTPUT, SIZE, type StoredRecord } from "./records.ts";
import { type Size, segmentsIn } from "./segments.ts";

/**
 * Reads one page of a history. Read `session` before calling this: then any output before its `end` that is not in the
 * files is lost for good, and not merely unwritten.
 */
export async function readPage(
  session: StoredSession,
  folder: string,
  since: number,
  { maxBytes, maxEntries }: { maxBytes: number; maxEntries: number },
  report: (problem: string) => void,
): Promise<HistoryPage> {
  let size: Size = { cols: session.cols, rows: session.rows, time: session.createdAt };
  let page: HistoryPage | undefined;
  let next = since;

  for await (const records of segmentsFrom(session, folder, since, report)) {
    for (const record of records) {
      if (page && record.offset > next) return page;
      if (record.kind === SIZE) {
        const before = size;
        size = decodeSize(record);
        // Each segment begins by repeating the size, so report only a change.
        if (size.cols !== before.cols || size.rows !== before.rows) page?.entries.push(size);
      } else if (record.kind === OUTPUT && record.offset + record.body.length > next) {
        next = Math.max(next, record.offset);
        page ??= { start: next, entries: [size] };
        const from = next - record.offset;
        const entry = outputEntry(record, from, from + page.start + maxBytes - next);
        page.entries.push(entry);
        next += entry.bytes.length;
      }
      if (page && (next - page.start >= maxBytes || page.entries.length >= maxEntries)) return page;
    }
  }
  return page ?? { start: Math.max(since, session.end), entries: [size] };
}

/** Copies the bytes, so that a short page does not keep a whole segment in memory. */
function outputEntry({ time, body }: StoredRecord, from: number, to: number): HistoryEntry & { bytes: Uint8Array } {
  return { time, bytes: new Uint8Array(body.subarray(from, to)) };
}

async function* segmentsFrom(
  { id, isHeld }: StoredSession,
  folder: string,
  since: number,
  report: (problem: string) => void,
): AsyncGenerator<Iterable<StoredRecord>> {
  const segments = segmentsIn(folder);
  const after = segments.findIndex(({ start }) => start > since);
  for (const segment of segments.slice(Math.max(0, (after === -1 ? segments.length : after) - 1))) {
    const name = basename(segment.path);
    const file = await readFile(segment.path).catch((error) => {
      throwIfShortage(error);
      // A missing segment has just been dropped to stay within the cap.
      if (error.code !== "ENOENT") report(`${name} is skipped: ${messageOf(error)}`);
    });
    if (!file) continue;
    yield decodeRecords(id, file, (isLast) => {
      if (!isLast) report(`${name} is damaged, and the records that are not whole are skipped`);
      // A live writer may be halfway through the last record of the last segment.
      else if (!isHeld || segment !== segments.at(-1)) report(`${name} ends in a torn record, which is skipped`);
    });
  }
}

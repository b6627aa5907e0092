import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { TimelineEntry } from "@pstdio/contract";
import { timelineEntry } from "@pstdio/contract/schemas";
import type { StoredTimeline } from "@pstdio/host/internal";
import { encodeJson, fileBytesFor, numbersIn, readJson } from "./json-records.ts";
import { ENTRY } from "./records.ts";

/** A file is named by the number of its first entry. */
const pathOf = (folder: string, first: number): string => join(folder, `${first}.timeline`);

/** Appends a session's entries to its timeline's files, and drops the oldest file when they are over their cap. */
export class TimelineWriter {
  readonly #id: string;
  readonly #folder: string;
  readonly #cap: number;
  readonly #files: { first: number; bytes: number }[] = [];
  #bytes = 0;
  #end = 0;

  constructor(id: string, folder: string, cap: number) {
    this.#id = id;
    this.#folder = folder;
    this.#cap = cap;
  }

  /** What the timeline counts towards the caps. It is half the size of its files, as for a segment with no output. */
  get weight(): number {
    return Math.ceil(this.#bytes / 2);
  }

  write(entries: Map<number, TimelineEntry>): void {
    const batches = new Map<number, Buffer[]>();
    for (const [number, entry] of entries) {
      const isFull = (this.#files.at(-1)?.bytes ?? Infinity) >= fileBytesFor(this.#cap);
      if (number >= this.#end && isFull) this.#files.push({ first: number, bytes: 0 });
      this.#end = Math.max(this.#end, number + 1);
      const file = this.#files.findLast(({ first }) => first <= number);
      if (!file) continue;
      const record = encodeJson(this.#id, ENTRY, number, entry);
      file.bytes += record.length;
      this.#bytes += record.length;
      const batch = batches.get(file.first) ?? [];
      batches.set(file.first, batch);
      batch.push(record);
    }
    for (const [first, records] of batches)
      appendFileSync(pathOf(this.#folder, first), Buffer.concat(records), { mode: 0o600 });
    while (this.#files.length > 1 && this.weight > this.#cap) this.dropOldest();
  }

  /** The newest file always stays, so that a reader can tell that there were earlier ones. */
  dropOldest(): void {
    const [oldest, next] = this.#files;
    if (!oldest || !next) return;
    rmSync(pathOf(this.#folder, oldest.first), { force: true });
    this.#files.shift();
    this.#bytes -= oldest.bytes;
  }
}

export async function readTimeline(
  id: string,
  folder: string,
  since: number,
  report: (problem: string) => void,
): Promise<StoredTimeline> {
  const firsts = numbersIn(folder, "timeline");
  const at = Math.max(
    0,
    firsts.findLastIndex((first) => first <= since),
  );
  const [first, next] = [firsts[at], firsts[at + 1]];
  if (first === undefined) return { entries: [], hasLoss: false };
  const file = { id, path: pathOf(folder, first), kind: ENTRY, schema: timelineEntry };
  const { values, isDamaged } = await readJson<TimelineEntry>(file, report);
  const entries = [...values]
    .filter(([number]) => number >= since)
    .sort(([a], [b]) => a - b)
    .map(([number, entry]) => ({ number, entry }));
  const end = next ?? (entries.at(-1)?.number ?? -1) + 1;
  return { entries, next, hasLoss: isDamaged || entries.length < end - since };
}

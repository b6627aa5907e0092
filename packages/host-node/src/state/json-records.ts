import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { parse } from "@pstdio/contract/schemas";
import { messageOf, unlessThrown } from "@pstdio/plumbing/errors";
import { throwIfShortage, unlessMissing } from "./missing.ts";
import { decodeRecords, encodeRecord } from "./records.ts";

// Timelines and exec histories are numbered files of records in JSON. A value that changes is appended again, under the
// same key and to the same file. So one file is always one whole page, however late the change came.

/** Files are dropped whole, so a log at its cap has about this many. */
const FILES_PER_CAP = 8;
const MAX_FILE_BYTES = 64 * 1024;

/** The size at which a file takes no more new values. */
export const fileBytesFor = (cap: number): number => Math.min(MAX_FILE_BYTES, cap / FILES_PER_CAP);

/** The numbers of the files in a folder that are named `<number>.<extension>`, in order. */
export function numbersIn(folder: string, extension: string): number[] {
  const name = new RegExp(`^(\\d{1,15})\\.${extension}$`);
  return (unlessMissing(() => readdirSync(folder)) ?? [])
    .flatMap((each) => name.exec(each)?.slice(1).map(Number) ?? [])
    .sort((a, b) => a - b);
}

export function encodeJson(id: string, kind: number, key: number, value: { at: number }): Buffer {
  return encodeRecord(id, kind, key, value.at, Buffer.from(JSON.stringify(value)));
}

/** Reads the last intact value of each key. A torn end is not reported, since a writer may be in the middle of it. */
export async function readJson<Value>(
  { id, path, kind, schema }: { id: string; path: string; kind: number; schema: Parameters<typeof parse>[0] },
  report: (problem: string) => void,
): Promise<{ values: Map<number, Value>; isDamaged: boolean }> {
  const values = new Map<number, Value>();
  let isDamaged = false;
  const file = await readFile(path).catch((error) => {
    throwIfShortage(error);
    isDamaged = true;
    if (error.code !== "ENOENT") report(`${basename(path)} is skipped: ${messageOf(error)}`);
  });
  const onDamage = (isLast: boolean): void => {
    isDamaged = true;
    if (!isLast) report(`${basename(path)} is damaged, and the records that are not whole are skipped`);
  };
  for (const record of file ? decodeRecords(id, file, onDamage) : []) {
    const value = record.kind === kind && unlessThrown(() => parse(schema, JSON.parse(record.body.toString())));
    if (value) values.set(record.offset, value as Value);
  }
  return { values, isDamaged };
}

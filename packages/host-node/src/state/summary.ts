import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Exit } from "@pstdio/contract";
import type { SessionFacts, StoredSession } from "@pstdio/host/internal";
import { isSize } from "./last-screen.ts";
import { isLocked } from "./lock.ts";
import { unlessMissing } from "./missing.ts";
import { decodeRecords, encodeRecord, OUTPUT, STATUS } from "./records.ts";
import { segmentsIn } from "./segments.ts";

const VERSION = 1;

export const FACTS_FILE = "session.json";
export const STATUS_FILE = "status";
export const LOCK_FILE = "lock";

/** The status keeps one length and is written in place, so that it needs no new room on a full disk. */
const STATUS_BODY_BYTES = 200;

/** A session without its history. `weight` is what it counts towards its app's cap. */
export interface Summary {
  session: StoredSession;
  weight: number;
}

interface Status {
  end: number;
  lastActiveAt: number;
  weight: number;
  exit?: Exit | undefined;
}

export function encodeFacts({ id, name, appId, device, command, cwd, createdAt, cols, rows }: SessionFacts): string {
  return `${JSON.stringify({ version: VERSION, id, appId, device, command, cwd, createdAt, cols, rows, name })}\n`;
}

export function encodeStatus({ session: { id, end, lastActiveAt, exit }, weight }: Summary): Buffer {
  const body = JSON.stringify({ weight, exit: exit && { code: exit.code, signal: exit.signal } });
  return encodeRecord(id, STATUS, end, lastActiveAt, Buffer.from(body.padEnd(STATUS_BODY_BYTES)));
}

export function isHeld(folder: string): boolean {
  return unlessMissing(() => isLocked(join(folder, LOCK_FILE))) ?? false;
}

/** Gives `undefined` if there is no such session, and throws what is wrong with one that cannot be opened. */
export function readSummary(id: string, folder: string, report: (problem: string) => void): Summary | undefined {
  const bytes = unlessMissing(() => readFileSync(join(folder, FACTS_FILE)));
  if (!bytes) {
    // With no history, or with a writer, it is only now being made.
    if (segmentsIn(folder).length > 0 && !isHeld(folder)) throw new Error(`its ${FACTS_FILE} is missing`);
    return undefined;
  }
  const facts = decodeFacts(id, bytes);
  let status = readStatus(id, folder);
  // Most have ended, and asking for a lock is the slowest part.
  const wasHeld = !status?.exit && isHeld(folder);
  // Read after the lock, a session that is not held has its final status.
  if (!status?.exit) status = readStatus(id, folder);
  if (!status) {
    status = statusFromHistory(facts, folder);
    // A live writer may be halfway through it, and a session that is being removed has none.
    if (!wasHeld && statSync(folder, { throwIfNoEntry: false }))
      report(`its ${STATUS_FILE} file is damaged, so how it ended is not known`);
  }
  const { weight, ...progress } = status;
  return { session: { ...facts, ...progress, isHeld: wasHeld && !status.exit }, weight };
}

function decodeFacts(id: string, bytes: Uint8Array): SessionFacts {
  const { version, name, appId, device, command, cwd, createdAt, cols, rows } = parseObject(bytes);
  if (typeof version === "number" && version > VERSION)
    throw new Error(`it is of format version ${version}, and this host reads version ${VERSION}`);
  const isWhole =
    version === VERSION &&
    [appId, command].every((field) => typeof field === "string") &&
    [device, cwd].every((field) => field === null || typeof field === "string") &&
    isTime(createdAt) &&
    isSize(cols, rows);
  if (!isWhole) throw new Error(`its ${FACTS_FILE} lacks a field, or has one of the wrong type or out of range`);
  return {
    id,
    appId,
    device,
    command,
    cwd,
    createdAt,
    cols,
    rows,
    ...(typeof name === "string" && { name }),
  } as SessionFacts;
}

/** Whether a `Date` can hold it. */
function isTime(value: unknown): boolean {
  return typeof value === "number" && !Number.isNaN(new Date(value).getTime());
}

function parseObject(bytes: Uint8Array): Record<string, unknown> {
  try {
    // TextDecoder drops a byte order mark.
    return { ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    // The parser's own message would quote the command.
    throw new Error(`its ${FACTS_FILE} is not JSON in UTF-8`);
  }
}

function readStatus(id: string, folder: string): Status | undefined {
  const bytes = unlessMissing(() => readFileSync(join(folder, STATUS_FILE)));
  const [record] = bytes ? decodeRecords(id, bytes) : [];
  if (record?.kind !== STATUS) return undefined;
  const { weight, exit } = JSON.parse(record.body.toString());
  return { end: record.offset, lastActiveAt: record.time, weight, ...(exit && { exit }) };
}

function statusFromHistory({ id, createdAt }: SessionFacts, folder: string): Status {
  const segments = segmentsIn(folder);
  const last = segments.at(-1);
  let end = last?.start ?? 0;
  let lastActiveAt = createdAt;
  const file = last && unlessMissing(() => readFileSync(last.path));
  for (const { kind, offset, time, body } of file ? decodeRecords(id, file) : []) {
    end = Math.max(end, offset + (kind === OUTPUT ? body.length : 0));
    lastActiveAt = Math.max(lastActiveAt, time);
  }
  return { end, lastActiveAt, weight: end - (segments[0]?.start ?? 0) };
}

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

/** The status has a fixed length and is overwritten in place, so it can be updated even on a full disk. */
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
  killed?: true | undefined;
  clearedAt?: number | undefined;
}

export function encodeFacts({ id, name, appId, device, command, cwd, createdAt, cols, rows }: SessionFacts): string {
  return `${JSON.stringify({ version: VERSION, id, appId, device, command, cwd, createdAt, cols, rows, name })}\n`;
}

export function encodeStatus({ session: { id, end, lastActiveAt, exit, killed, clearedAt }, weight }: Summary): Buffer {
  const body = JSON.stringify({ weight, exit: exit && { code: exit.code, signal: exit.signal }, killed, clearedAt });
  return encodeRecord(id, STATUS, end, lastActiveAt, Buffer.from(body.padEnd(STATUS_BODY_BYTES)));
}

export function isHeld(folder: string): boolean {
  return unlessMissing(() => isLocked(join(folder, LOCK_FILE))) ?? false;
}

/**
 * Returns `undefined` if there is no such session. If the session cannot be opened, it throws an error that says why.
 */
export function readSummary(id: string, folder: string, report: (problem: string) => void): Summary | undefined {
  const bytes = unlessMissing(() => readFileSync(join(folder, FACTS_FILE)));
  if (!bytes) {
    // If the folder has no history yet, or has a writer, the session is still being created.
    if (segmentsIn(folder).length > 0 && !isHeld(folder)) throw new Error(`its ${FACTS_FILE} is missing`);
    return undefined;
  }
  const facts = decodeFacts(id, bytes);
  let status = readStatus(id, folder);
  // Probing the lock is the slowest step, so skip it for a session that is known to have ended, as most have.
  const wasHeld = !status?.exit && isHeld(folder);
  // Read the status again, because the writer may have finished and released the lock since the first read.
  if (!status?.exit) status = readStatus(id, folder);
  if (!status) {
    status = statusFromHistory(facts, folder);
    // This is not damage if a live writer is halfway through the status, or if the session is being removed.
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
  const { weight, exit, killed, clearedAt } = JSON.parse(record.body.toString());
  return {
    end: record.offset,
    lastActiveAt: record.time,
    weight,
    ...(exit && { exit }),
    ...(killed && { killed }),
    ...(clearedAt && { clearedAt }),
  };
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

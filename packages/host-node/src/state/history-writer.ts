import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Exit, TimelineEntry } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import {
  type Closing,
  type NumberedEntry,
  type SessionFacts,
  type StoredSession,
  timelineCapOf,
} from "@pstdio/host/internal";
import { messageOf } from "@pstdio/plumbing/errors";
import { writeLastScreen } from "./last-screen.ts";
import { type Lock, tryLock } from "./lock.ts";
import { MAX_BODY_BYTES } from "./records.ts";
import { SegmentWriter, type Size } from "./segments.ts";
import { encodeFacts, encodeStatus, FACTS_FILE, LOCK_FILE, STATUS_FILE, type Summary } from "./summary.ts";
import { TimelineWriter } from "./timeline-files.ts";

/** Output is flushed this often, so that a crash loses at most that much of it. */
const BATCH_MS = 20;

/** Batches are written synchronously. One of this size takes the event loop about a millisecond. */
const BATCH_BYTES = 256 * 1024;
const BATCH_ENTRIES = 256;

/** Output that is waiting to be written. An entry without `chunks` is a resize. */
interface Entry {
  offset: number;
  time: number;
  size: Size;
  chunks?: Uint8Array[];
}

const joined = (chunks: Uint8Array[]): Uint8Array =>
  chunks.length > 1 ? Buffer.concat(chunks) : (chunks[0] as Uint8Array);

export interface WriterOptions {
  folder: string;
  cap: number;
  logger: Logger | undefined;
  /** Called after each batch, with how much more the session now counts towards its app's cap. */
  onGrowth(bytes: number): void;
}

/** Records one session. A batch that cannot be written is dropped, and the next batch tries again. */
export class HistoryWriter {
  readonly #session: StoredSession;
  readonly #options: WriterOptions;
  readonly #segments: SegmentWriter;
  readonly #timeline: TimelineWriter;
  /** The entries that are waiting to be written, each in its latest form. */
  #recorded = new Map<number, TimelineEntry>();
  #size: Size;
  #batch: Entry[] = [];
  #timer: NodeJS.Timeout | undefined;
  #files: { statusFd: number; lock: Lock } | undefined;
  #health: "well" | "failing" | "resumed" = "well";

  constructor(facts: SessionFacts, options: WriterOptions) {
    this.#session = { ...facts, lastActiveAt: facts.createdAt, end: 0, isHeld: true };
    this.#options = options;
    this.#segments = new SegmentWriter(facts.id, options.folder, options.cap);
    this.#timeline = new TimelineWriter(facts.id, options.folder, timelineCapOf(options.cap));
    this.#size = { cols: facts.cols, rows: facts.rows, time: facts.createdAt };
    this.#attempt(() => this.#open());
  }

  get summary(): Summary {
    return { session: { ...this.#session }, weight: this.weight };
  }

  get weight(): number {
    return this.#segments.weight + this.#timeline.weight;
  }

  /** Drops the oldest output, or else the oldest entries, and returns whether there was any to drop. */
  dropOldest(): boolean {
    const before = this.weight;
    this.#attempt(() => this.#segments.dropOldest());
    if (this.weight === before) this.#attempt(() => this.#timeline.dropOldest());
    this.#writeStatus();
    return this.weight < before;
  }

  append(bytes: Uint8Array, time: number): void {
    if (!this.#session.isHeld || bytes.length === 0) return;
    const last = this.#batch.at(-1);
    // Small chunks share a record. One that can fill a record is left by itself, which saves a copy.
    if (last?.chunks && last.time === time && this.#session.end + bytes.length - last.offset <= MAX_BODY_BYTES)
      last.chunks.push(bytes);
    else this.#batch.push({ offset: this.#session.end, time, size: this.#size, chunks: [bytes] });
    this.#session.end += bytes.length;
    this.#session.lastActiveAt = time;
    this.#schedule();
  }

  resized(cols: number, rows: number, time: number): void {
    if (!this.#session.isHeld) return;
    this.#size = { cols, rows, time };
    this.#batch.push({ offset: this.#session.end, time, size: this.#size });
    this.#schedule();
  }

  record({ number, entry }: NumberedEntry): void {
    if (!this.#session.isHeld) return;
    this.#recorded.set(number, entry);
    this.#schedule();
  }

  noteClear(offset: number): void {
    this.flush();
    this.#session.clearedAt = offset;
    this.#writeStatus();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batch = this.#batch;
    const recorded = this.#recorded;
    if (batch.length + recorded.size === 0) return;
    const weightBefore = this.weight;
    this.#recorded = new Map();
    this.#batch = [];
    const isStored = this.#attempt(() => {
      this.#open();
      this.#timeline.write(recorded);
      this.#segments.reserved = this.#timeline.weight;
      for (const { offset, time, size, chunks } of batch) {
        // Skip output that the cap would drop at once, as it would most of a flood when the cap is small.
        const skipped = Math.max(0, this.#session.end - this.#options.cap - offset);
        if (chunks) this.#segments.output(joined(chunks).subarray(skipped), offset + skipped, time, size);
        else this.#segments.resized(offset, size);
      }
      this.#segments.write();
    });
    if (!isStored) this.#attempt(() => this.#segments.abandon());
    else if (this.#health === "failing") {
      this.#health = "resumed";
      this.#options.logger?.info(`Session ${this.#session.id} is being recorded again`);
    }
    this.#writeStatus();
    this.#options.onGrowth(this.weight - weightBefore);
  }

  close(exit: Exit, time: number, { wasKilled, lastScreen }: Closing = {}): void {
    if (!this.#session.isHeld) return;
    this.flush();
    Object.assign(this.#session, { exit, lastActiveAt: time, isHeld: false }, wasKilled && { killed: true });
    this.#attempt(() => this.#segments.abandon());
    this.#attempt(() => this.#open());
    if (lastScreen) this.#attempt(() => writeLastScreen(this.#options.folder, lastScreen, this.#segments.weight / 4));
    this.#writeStatus();
    const files = this.#files;
    if (!files) return;
    this.#attempt(() => closeSync(files.statusFd));
    this.#attempt(files.lock.release);
  }

  #batchBytes(): number {
    return this.#session.end - (this.#batch[0]?.offset ?? this.#session.end);
  }

  #schedule(): void {
    if (this.#batchBytes() >= BATCH_BYTES || this.#batch.length + this.#recorded.size >= BATCH_ENTRIES) this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), BATCH_MS);
  }

  /**
   * Creates the session's folder. The facts are written last, so that no reader finds a session before it is locked and
   * has a status.
   */
  #open(): void {
    if (this.#files) return;
    const { folder } = this.#options;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = tryLock(join(folder, LOCK_FILE));
    if (!lock) throw new Error("it has another writer, or its file system has no locks");
    try {
      const draft = join(folder, `${FACTS_FILE}.tmp`);
      writeFileSync(join(folder, STATUS_FILE), encodeStatus(this.summary), { mode: 0o600 });
      writeFileSync(draft, encodeFacts(this.#session), { mode: 0o600 });
      renameSync(draft, join(folder, FACTS_FILE));
      this.#files = { statusFd: openSync(join(folder, STATUS_FILE), "r+"), lock };
    } catch (error) {
      lock.release();
      rmSync(folder, { recursive: true, force: true });
      throw error;
    }
  }

  #writeStatus(): void {
    const files = this.#files;
    const status = encodeStatus(this.summary);
    // Pass the length, because Bun ignores the position without it.
    if (files) this.#attempt(() => writeSync(files.statusFd, status, 0, status.length, 0));
  }

  #attempt(step: () => void): boolean {
    try {
      step();
      return true;
    } catch (error) {
      // Log only the first failure, because a disk that is nearly full can fail and recover with every batch.
      if (this.#health === "well") {
        this.#health = "failing";
        this.#options.logger?.error(
          `Could not record session ${this.#session.id} in ${this.#options.folder}: ${messageOf(error)}. ` +
            "It keeps running, and its history has a gap until writing works again",
        );
      }
      return false;
    }
  }
}

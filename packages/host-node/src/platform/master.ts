import { readSync, writeSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";
import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { outputStream } from "./output-stream.ts";
import { openReader, type Reader } from "./readers.ts";

/** A read this large filled the kernel's buffer (1 KiB on macOS, 4 KiB on Linux), so more is likely to be waiting. */
const FULL_READ_BYTES = 1024;

/** No less than the kernel holds at an exit, and an end to reading from a child that lives on and keeps writing. */
const MAX_DRAIN_CHUNKS = { terminal: 4, pipe: 16 };

/** Retries of a refused write before the first timer. A program that is reading makes room sooner than one fires. */
const EAGER_RETRIES = 4;

/** The longest wait between retries: little work while a program does not read, and no visible delay once it does. */
const MAX_RETRY_MS = 32;

// Every terminal reads into this, and copies out before anything else can run.
const scratch = new Uint8Array(MAX_CHUNK_BYTES);

/** The host's side of a Unix terminal, or of the pipe that takes its place. It owns the descriptor. */
export class Master {
  readonly output = outputStream(() => this.#reader.resume());
  readonly #fd: number;
  readonly #reader: Reader;
  readonly #drainChunks: number;
  readonly #writes = new Set<object>();

  constructor(fd: number, kind: "terminal" | "pipe" = "terminal") {
    this.#drainChunks = MAX_DRAIN_CHUNKS[kind];
    this.#fd = fd;
    this.#reader = openReader({
      fd,
      kind,
      buffer: scratch,
      readNow: () => this.#fill(0),
      onRead: (length) => this.output.push(scratch.slice(0, length < FULL_READ_BYTES ? length : this.#fill(length))),
      onError: (error) => void (isHangup(error) || this.output.destroy(error)),
    });
  }

  /** The descriptor while it is open. Afterwards its number may be another file's. */
  get fd(): number | undefined {
    return this.#reader.destroyed ? undefined : this.#fd;
  }

  /** Resolves once the kernel has taken every byte, the terminal has closed, or the write has been abandoned. */
  async write(bytes: Uint8Array): Promise<void> {
    const write = {};
    this.#writes.add(write);
    try {
      await this.#writeWhile(bytes, () => this.#writes.has(write));
    } finally {
      this.#writes.delete(write);
    }
  }

  /** Drops what the kernel has not yet taken, and says whether there was any. */
  abandonWrites(): boolean {
    const hadWrites = this.#writes.size > 0;
    this.#writes.clear();
    return hadWrites;
  }

  async #writeWhile(bytes: Uint8Array, isWanted: () => boolean): Promise<void> {
    let offset = 0;
    let retries = 0;
    while (this.fd !== undefined && isWanted()) {
      const written = this.#writeSome(bytes, offset);
      offset += written;
      this.#reader.expect?.();
      if (offset === bytes.length) return;
      retries = written > 0 ? 0 : retries + 1;
      // Node cannot wait for a terminal to become writable without blocking.
      if (retries < EAGER_RETRIES) await setImmediate();
      else await setTimeout(Math.min(2 ** (retries - EAGER_RETRIES), MAX_RETRY_MS));
    }
  }

  /** Moves what the kernel still holds to `output`, ends that, and closes the descriptor. */
  close(): void {
    for (let chunks = 0; chunks < this.#drainChunks && this.fd !== undefined; chunks++) {
      const length = this.#fill(0);
      if (length > 0) this.output.push(scratch.slice(0, length));
      if (length < scratch.length) break;
    }
    this.#reader.destroy();
    this.output.push(null);
  }

  /** Reads into `scratch` from `start` until it is full or the kernel has no more, and gives the length. */
  #fill(start: number): number {
    let length = start;
    try {
      while (length < scratch.length) {
        const count = readSync(this.#fd, scratch, length, scratch.length - length, null);
        if (count === 0) break;
        length += count;
      }
    } catch (error) {
      if (!wouldBlock(error) && !isHangup(error)) this.output.destroy(error as Error);
    }
    return length;
  }

  #writeSome(bytes: Uint8Array, offset: number): number {
    try {
      return writeSync(this.#fd, bytes, offset);
    } catch (error) {
      if (wouldBlock(error)) return 0;
      // The exit is about to be reported, and input after it is dropped.
      if (isHangup(error)) return bytes.length - offset;
      throw error;
    }
  }
}

function wouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EAGAIN";
}

function isHangup(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EIO";
}

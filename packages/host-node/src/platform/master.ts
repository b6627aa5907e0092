import { readSync } from "node:fs";
import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { outputStream } from "./output-stream.ts";
import { openReader, type Reader } from "./readers.ts";
import { writeAll } from "./write-all.ts";

/** A read this large filled the kernel's buffer (1 KiB on macOS, 4 KiB on Linux), so more is likely to be waiting. */
const FULL_READ_BYTES = 1024;

/** No less than the kernel holds at an exit, and an end to reading from a child that lives on and keeps writing. */
const MAX_DRAIN_CHUNKS = { terminal: 4, pipe: 16 };

// Every terminal reads into this, and copies out before anything else can run.
const scratch = new Uint8Array(MAX_CHUNK_BYTES);

/** The host's side of a Unix terminal, or of the pipe that takes its place. It owns the descriptor. */
export class Master {
  readonly output = outputStream(() => this.#reader.resume());
  readonly #fd: number;
  readonly #reader: Reader;
  readonly #drainChunks: number;
  readonly #writes = new Set<object>();
  #hasWriter = true;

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
      const descriptor = (): number | undefined => (this.#writes.has(write) ? this.fd : undefined);
      await writeAll(descriptor, bytes, () => this.#reader.expect?.());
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

  /**
   * Moves what the kernel still holds to `output`, ends that, and closes the descriptor. If something may still write to
   * it, `handOver` gets the descriptor just before.
   */
  close(handOver?: (fd: number) => void): void {
    for (let chunks = 0; chunks < this.#drainChunks && this.fd !== undefined; chunks++) {
      const length = this.#fill(0);
      if (length > 0) this.output.push(scratch.slice(0, length));
      if (length < scratch.length) break;
    }
    if (this.fd !== undefined && this.#hasWriter) handOver?.(this.#fd);
    this.#reader.destroy();
    this.output.push(null);
  }

  /** Reads into `scratch` from `start` until it is full or the kernel has no more, and gives the length. */
  #fill(start: number): number {
    let length = start;
    try {
      while (length < scratch.length) {
        const count = readSync(this.#fd, scratch, length, scratch.length - length, null);
        this.#hasWriter = count > 0;
        if (count === 0) break;
        length += count;
      }
    } catch (error) {
      if (!wouldBlock(error) && !isHangup(error)) this.output.destroy(error as Error);
    }
    return length;
  }
}

function wouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EAGAIN";
}

function isHangup(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EIO";
}

import { writeSync } from "node:fs";
import { setImmediate, setTimeout } from "node:timers/promises";

/** Retries of a refused write before the first timer. A program that is reading makes room sooner than one fires. */
const EAGER_RETRIES = 4;

/** The longest wait between retries: little work while a program does not read, and no visible delay once it does. */
const MAX_RETRY_MS = 32;

/**
 * Writes to a terminal or a pipe that does not block. It resolves once the kernel has taken every byte, the reader has
 * gone, or `descriptor` no longer gives one.
 */
export async function writeAll(
  descriptor: () => number | undefined,
  bytes: Uint8Array,
  afterEachTry?: () => void,
): Promise<void> {
  let offset = 0;
  let retries = 0;
  for (let fd = descriptor(); fd !== undefined; fd = descriptor()) {
    const written = writeSome(fd, bytes, offset);
    offset += written;
    afterEachTry?.();
    if (offset === bytes.length) return;
    retries = written > 0 ? 0 : retries + 1;
    // Node cannot wait for a terminal to become writable without blocking.
    if (retries < EAGER_RETRIES) await setImmediate();
    else await setTimeout(Math.min(2 ** (retries - EAGER_RETRIES), MAX_RETRY_MS));
  }
}

function writeSome(fd: number, bytes: Uint8Array, offset: number): number {
  try {
    return writeSync(fd, bytes, offset);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EAGAIN") return 0;
    // The program has exited or closed its input, and input after that is dropped.
    if (code === "EIO" || code === "EPIPE") return bytes.length - offset;
    throw error;
  }
}

import { closeSync } from "node:fs";
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net";
import { ReadStream } from "node:tty";

/** What reads a descriptor, from its first `resume`. It owns the descriptor. */
export interface Reader {
  readonly destroyed: boolean;
  resume(): unknown;
  destroy(): unknown;
  /** Input has been written, so output is likely to follow. */
  expect?(): void;
}

export interface ReaderParts {
  fd: number;
  kind: "terminal" | "pipe";
  buffer: Uint8Array;
  /** Reads what the kernel has into `buffer`, without waiting, and gives its length. */
  readNow(): number;
  /** `buffer` holds this much. It returns whether more is wanted. */
  onRead(length: number): boolean;
  onError(error: Error): void;
}

/** With `onread` the socket has no buffer of its own, so whatever has not been handed over is still in the kernel. */
function eventReader({ fd, kind, buffer, onRead, onError }: ReaderParts): Reader {
  const options: SocketConstructorOpts & { onread: OnReadOpts } = { onread: { buffer, callback: onRead } };
  const socket = kind === "pipe" ? new Socket({ ...options, fd, writable: false }) : new ReadStream(fd, options);
  return socket.on("error", onError);
}

/** Tries that follow output or input at once, and then the longest wait between two. */
const EAGER_TRIES = 4;
const MAX_WAIT_MS = 16;

/** Bun's streams fail on a descriptor that has nothing yet, so this asks again, and less often while nothing comes. */
function pollingReader({ fd, readNow, onRead }: ReaderParts): Reader {
  let [isWanted, destroyed, emptyTries] = [false, false, 0];
  let cancel: (() => void) | undefined;

  function schedule(): void {
    cancel?.();
    if (destroyed || !isWanted) return;
    if (emptyTries < EAGER_TRIES) cancel = clearImmediate.bind(null, setImmediate(read));
    else cancel = clearTimeout.bind(null, setTimeout(read, Math.min(2 ** (emptyTries - EAGER_TRIES), MAX_WAIT_MS)));
  }
  function read(): void {
    const length = readNow();
    emptyTries = length > 0 ? 0 : emptyTries + 1;
    if (length > 0) isWanted = onRead(length);
    schedule();
  }
  function expect(): void {
    emptyTries = 0;
    schedule();
  }
  return {
    get destroyed() {
      return destroyed;
    },
    expect,
    resume() {
      isWanted = true;
      expect();
    },
    destroy() {
      if (!destroyed) closeSync(fd);
      destroyed = true;
      cancel?.();
    },
  };
}

export const openReader = process.versions.bun ? pollingReader : eventReader;

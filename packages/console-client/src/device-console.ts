import { type HostCaller, MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ignorable, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { pieces } from "@pstdio/plumbing/bytes";
import { isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";

/**
 * The raw bytes of one device, such as a serial line. Iterating over it reads to the end, and disposing of it closes
 * it.
 *
 * One read, one write and one resize can be under way together. A second of any rejects with `busy`. If you abort one,
 * it rejects with `aborted` and the console closes, because nobody can tell how much the device took.
 */
export interface DeviceConsole extends AsyncIterable<Uint8Array>, AsyncDisposable {
  /** The console's id in the host. */
  readonly id: string;
  /** Whether the device has a size. If it has none, `resize` rejects with `unavailable`. */
  readonly resizable: boolean;
  /**
   * The next 1 to 65,536 bytes, or `null` at the end. If the device broke, it rejects with `failed` after the bytes
   * that came first. The device waits for each read, so an app that stops reading loses nothing.
   */
  read(signal?: AbortSignal): Promise<Uint8Array | null>;
  /**
   * Passes every chunk to `sink`, and resolves at the end. The device waits until `sink` has finished with each one.
   */
  pipeTo(sink: (chunk: Uint8Array) => unknown, signal?: AbortSignal): Promise<void>;
  /**
   * Sends a copy of the bytes, or text as UTF-8, and resolves when the device has taken it. If it rejects with
   * `failed`, the console is gone. After the end of the stream it rejects with `closed`.
   */
  write(data: string | Uint8Array, signal?: AbortSignal): Promise<void>;
  /** Sets the size, from 2 × 2 to 500 × 300. The console stays open if this fails. */
  resize(cols: number, rows: number, signal?: AbortSignal): Promise<void>;
  /**
   * Closes the console, and resolves when the device is released. Pending calls reject with `closed`. You may call it
   * more than once. It rejects with `failed` if the provider cannot close the device.
   */
  close(): Promise<void>;
}

type Slot = "read" | "write" | "resize";

export function deviceConsole(
  peer: Peer,
  { id, resizable }: { id: string; resizable: boolean },
  owner: AbortSignal | undefined,
): DeviceConsole {
  const host: HostCaller = peer;
  const life = new AbortController();
  const whileOpen = { signal: life.signal };
  const taken = new Set<Slot>();

  async function close(): Promise<void> {
    life.abort(new RpcError("closed", "The console is closed"));
    await host.call("console.close", { id }).catch((error) => {
      // `closed` means that the host has already released the console.
      if (!isRpcError(error, "closed")) throw error;
    });
  }
  const abandon = (): unknown => ignorable(close());
  onAbort(life.signal, onAbort(owner, abandon));

  async function inSlot<Result>(
    slot: Slot,
    signal: AbortSignal | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    if (life.signal.aborted)
      throw signal?.aborted && signal === owner ? new RpcError("aborted", "The call was aborted") : life.signal.reason;
    if (taken.has(slot) && !signal?.aborted) throw new RpcError("busy", `A ${slot} is already under way`);
    const stopWatching = onAbort(signal, abandon);
    taken.add(slot);
    try {
      const result = await work();
      life.signal.throwIfAborted();
      return result;
    } catch (error) {
      if (signal?.aborted) throw new RpcError("aborted", "The call was aborted");
      throw life.signal.aborted ? life.signal.reason : error;
    } finally {
      taken.delete(slot);
      stopWatching();
    }
  }

  const next = async (): Promise<Uint8Array | null> => (await host.call("console.read", { id }, whileOpen)).chunk;

  const read: DeviceConsole["read"] = (signal) =>
    inSlot("read", signal, async () => {
      const chunk = await next();
      if (chunk) peer.notify("console.ack", { id });
      return chunk;
    });

  return {
    id,
    resizable,
    read,
    pipeTo: (sink, signal) =>
      inSlot("read", signal, async () => {
        // Each read acknowledges the chunk before it.
        for (let chunk = await next(); chunk; chunk = await next()) await unlessAborted(sink(chunk), life.signal);
      }),
    write: (input, signal) =>
      inSlot("write", signal, async () => {
        for (const data of pieces(inputBytes(input), MAX_CHUNK_BYTES)) {
          await host.call("console.write", { id, data }, whileOpen);
        }
      }),
    resize: (cols, rows, signal) =>
      inSlot("resize", signal, async () => void (await host.call("console.resize", { id, cols, rows }, whileOpen))),
    close,
    async *[Symbol.asyncIterator]() {
      for (let chunk = await read(); chunk; chunk = await read()) yield chunk;
    },
    [Symbol.asyncDispose]: close,
  };
}

import { type HostCaller, MAX_CHUNK_BYTES } from "@pstdio/contract";
import { isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { ignorable, onAbort, unlessAborted } from "@pstdio/rpc/internal/async";
import { inputBytes, pieces } from "@pstdio/rpc/internal/bytes";
import { abortedError } from "@pstdio/rpc/internal/errors";

/**
 * The raw bytes of one device. A read, a write and a resize can be under way together; a second of any is `busy`.
 * Aborting any of them closes the console. Iterating it reads to the end, and disposing it closes it.
 */
export interface DeviceConsole extends AsyncIterable<Uint8Array>, AsyncDisposable {
  readonly id: string;
  /** False on a device with no size, where `resize` is `unavailable`. */
  readonly resizable: boolean;
  /** The next 1 to 65,536 bytes, or `null` at the end. A stream that broke is `failed`, never `null`. */
  read(signal?: AbortSignal): Promise<Uint8Array | null>;
  /** Reads to the end. Unlike `read`, it lets the device go on only when `sink` has finished with each chunk. */
  pipeTo(sink: (chunk: Uint8Array) => unknown, signal?: AbortSignal): Promise<void>;
  /** Resolves when the device has taken a copy of `data`, text as UTF-8. If it fails, the console is gone. */
  write(data: string | Uint8Array, signal?: AbortSignal): Promise<void>;
  resize(cols: number, rows: number, signal?: AbortSignal): Promise<void>;
  /** Rejects pending calls with `closed`, and resolves when the device is released. It may be repeated. */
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
      // The host has already let go of it.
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
    if (life.signal.aborted) throw signal?.aborted && signal === owner ? abortedError() : life.signal.reason;
    if (taken.has(slot) && !signal?.aborted) throw new RpcError("busy", `A ${slot} is already under way`);
    const stopWatching = onAbort(signal, abandon);
    taken.add(slot);
    try {
      const result = await work();
      life.signal.throwIfAborted();
      return result;
    } catch (error) {
      if (signal?.aborted) throw abortedError();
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

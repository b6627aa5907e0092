import type { ConsoleClient, DeviceConsole } from "@pstdio/console-client";
import { MAX_CHUNK_BYTES, MAX_CONSOLE_COLS, MAX_CONSOLE_ROWS, MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { createTerminalSessionBridge, type GuestHost, type TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { OneSessionHost } from "./one-session-host.ts";
import { allowedSize, type Size } from "./request.ts";

const MIN_CONSOLE_ROWS = 2;

function consoleSize(size: Size): Size {
  const { cols, rows } = allowedSize(size);
  return {
    cols: Math.min(MAX_CONSOLE_COLS, cols),
    rows: Math.max(MIN_CONSOLE_ROWS, Math.min(MAX_CONSOLE_ROWS, rows)),
  };
}

/**
 * Creates a bridge through which a view shows a device's raw stream, such as a serial port. The guest needs the
 * `system.console` capability.
 *
 * Each session is a new console on `binding`, and killing the session closes it. After the binding changes, make a new
 * bridge. A request with a `command`, `cwd` or `env` is refused, and sizes are clamped to a console's limits. The end
 * of the stream is an exit whose `code` and `signal` are `null`.
 */
export function consoleBridge(client: ConsoleClient, binding: string | null): TerminalSessionBridge {
  if (typeof client?.console?.open !== "function") {
    throw new TypeError("client must have console.open; make one with createConsoleClient");
  }
  let released: Promise<unknown> = Promise.resolve();

  return {
    async openSession({ command, cwd, env, ...size }) {
      if (command || cwd !== undefined || Object.keys(env ?? {}).length > 0) {
        throw new RpcError("unavailable", "A console is the device's own stream, so it takes no command, cwd or env");
      }
      // Wait for the previous console to close, because a serial port can be open only once.
      await released;
      const line = await client.console.open({ binding, ...consoleSize(size) });
      const close = (): Promise<void> => {
        const closed = line.close();
        released = Promise.allSettled([released, closed]).then(() => {});
        return closed;
      };
      return createTerminalSessionBridge(consoleHost(line, close)).openSession(size);
    },
  };
}

/** Serves a console as a bridge's session. */
function consoleHost(line: DeviceConsole, close: () => Promise<void>): GuestHost {
  let ended: Promise<void> | undefined;
  let writeFailure: unknown;

  const host = new OneSessionHost(line.id, (call) => {
    if (call.operation === "subscribe") void show();
    if (call.operation === "write" && !ended) input.write(inputBytes(call.data));
    if (call.operation === "resize" && !ended) input.resize(consoleSize(call));
    return call.operation === "kill" ? end() : undefined;
  });
  const report = (error: unknown): unknown => host.emit({ kind: "error", message: messageOf(error) });

  const input = new ConsoleInput(line, (error, call) => {
    // If the console is gone, leave it to `show` to report that, after the remaining output.
    if (call === "write" && isRpcError(error, "failed")) writeFailure = error;
    else if (!ended && !isRpcError(error, "closed")) report(error);
  });

  function end(failure?: unknown): Promise<void> {
    // Close it even after the end of its stream, since it still holds its device and its place in the quota.
    ended ??= close().finally(() => {
      if (failure) report(failure);
      host.emit({ kind: "exit", code: null, signal: null });
    });
    return ended;
  }

  async function show(): Promise<void> {
    let failure: unknown;
    try {
      await line.pipeTo((chunk) => host.emit({ kind: "data", chunk }));
    } catch (error) {
      failure = error;
    }
    if (isRpcError(failure, "closed")) {
      await input.writing;
      failure = writeFailure ?? failure;
    }
    // The session is over even if the device could not be released. `kill` rejects with that failure.
    await end(failure).catch(() => {});
  }

  return host;
}

/**
 * Queues input for a console, which takes one write and one resize at a time. Waiting writes are joined, and only the
 * latest size is sent.
 */
class ConsoleInput {
  /** The write under way. It never rejects. */
  writing: Promise<void> | undefined;
  readonly #line: DeviceConsole;
  readonly #onError: (error: unknown, call: "write" | "resize") => void;
  readonly #bytes = new ByteQueue();
  #size: Size | undefined;
  #isResizing = false;

  constructor(line: DeviceConsole, onError: (error: unknown, call: "write" | "resize") => void) {
    this.#line = line;
    this.#onError = onError;
  }

  write(bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    if (this.#bytes.length + bytes.length > MAX_QUEUED_INPUT_BYTES) {
      throw new RpcError("busy", `Input was refused: at most ${MAX_QUEUED_INPUT_BYTES} bytes may wait for the device`);
    }
    this.#bytes.push(bytes);
    this.writing ??= this.#sendBytes();
  }

  resize(size: Size): void {
    if (!this.#line.resizable) return;
    this.#size = size;
    if (!this.#isResizing) void this.#sendSizes();
  }

  async #sendBytes(): Promise<void> {
    try {
      while (this.#bytes.length > 0) await this.#line.write(this.#bytes.take(MAX_CHUNK_BYTES));
    } catch (error) {
      // Drop the rest, because input with a part missing could mean something else to the device.
      this.#bytes.take(this.#bytes.length);
      this.#onError(error, "write");
    }
    this.writing = undefined;
  }

  async #sendSizes(): Promise<void> {
    this.#isResizing = true;
    for (let size = this.#size; size; size = this.#size) {
      this.#size = undefined;
      await this.#line.resize(size.cols, size.rows).catch((error) => this.#onError(error, "resize"));
    }
    this.#isResizing = false;
  }
}

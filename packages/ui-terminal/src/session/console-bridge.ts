import type { ConsoleClient, DeviceConsole } from "@pstdio/console-client";
import {
  MAX_CHUNK_BYTES,
  MAX_CONSOLE_COLS,
  MAX_CONSOLE_ROWS,
  MAX_QUEUED_INPUT_BYTES,
  type TerminalSessionEvent,
  type TerminalSessionOperation,
} from "@pstdio/contract";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { ByteQueue, inputBytes } from "@pstdio/rpc/internal/bytes";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { createTerminalSessionBridge, type GuestHost, type TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { allowedSize, type Size } from "./request.ts";

const MIN_CONSOLE_ROWS = 2;

function consoleSize(size: Size): Size {
  const { cols, rows } = allowedSize(size);
  return {
    cols: Math.min(MAX_CONSOLE_COLS, cols),
    rows: Math.max(MIN_CONSOLE_ROWS, Math.min(MAX_CONSOLE_ROWS, rows)),
  };
}

/** Lets a view show the device that `binding` names. Each session is a new console, and killing it closes that. */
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
      // A serial port has one holder, so a view that replaces another must let it go first.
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

/** One console, as the host of one session. */
function consoleHost(line: DeviceConsole, close: () => Promise<void>): GuestHost {
  const sessionId = line.id;
  let listener: ((event: unknown) => unknown) | undefined;
  let ended: Promise<void> | undefined;
  let writeFailure: unknown;

  const emit = (event: TerminalSessionEvent): unknown => listener?.({ sessionId, ...event });
  const report = (error: unknown): unknown => emit({ kind: "error", message: messageOf(error) });

  const input = new ConsoleInput(line, (error, call) => {
    // Once the console is gone, the read reports it, after the output.
    if (call === "write" && isRpcError(error, "failed")) writeFailure = error;
    else if (!ended && !isRpcError(error, "closed")) report(error);
  });

  function end(failure?: unknown): Promise<void> {
    // Even a console that has ended holds its device and its place in the quota.
    ended ??= close().finally(() => {
      if (failure) report(failure);
      emit({ kind: "exit", code: null, signal: null });
    });
    return ended;
  }

  async function show(): Promise<void> {
    let failure: unknown;
    try {
      await line.pipeTo((chunk) => emit({ kind: "data", chunk }));
    } catch (error) {
      failure = error;
    }
    if (isRpcError(failure, "closed")) {
      await input.writing;
      failure = writeFailure ?? failure;
    }
    // The session is over whether or not the device could be released, and `kill` reports that.
    await end(failure).catch(() => {});
  }

  return {
    async call(_method, params) {
      const call = params as TerminalSessionOperation;
      if (call.operation === "open") return { operation: "open", sessionId };
      if (call.operation === "subscribe") void show();
      if (call.operation === "write" && !ended) input.write(inputBytes(call.data));
      if (call.operation === "resize" && !ended) input.resize(consoleSize(call));
      if (call.operation === "kill") await end();
      return { operation: call.operation, accepted: true };
    },
    onEvent(_scope, handler) {
      listener = handler;
      return () => {
        listener = undefined;
      };
    },
  };
}

/** Feeds a console, which takes one write and one resize at a time. Waiting input is joined; the latest size wins. */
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
      // What follows a gap could mean something else to the device.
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

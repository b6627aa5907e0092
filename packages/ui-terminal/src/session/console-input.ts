import type { DeviceConsole } from "@pstdio/console-client";
import { MAX_CHUNK_BYTES, MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ByteQueue } from "@pstdio/rpc/internal";
import type { Size } from "./request.ts";

/** Feeds a console, which takes one write and one resize at a time. Waiting input is joined; the latest size wins. */
export class ConsoleInput {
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

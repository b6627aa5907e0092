import type { z } from "zod/mini";
import type { uploadStep } from "./schemas/uploads.ts";

/** One call of an upload: `begin`, then `data` until the file is whole, or `cancel`. */
export type UploadStep = z.input<typeof uploadStep>;

/** A file to put on a session's device. A `File` fits. */
export interface UploadFile {
  /** Its name, which the host reduces to letters, digits, `.`, `_` and `-`. */
  readonly name: string;
  /** Its size in bytes. */
  readonly size: number;
  /** Gives the bytes from `start` up to `end`, so that the file is never in memory as a whole. */
  slice(
    start: number,
    end: number,
  ): {
    /** Reads those bytes. */
    arrayBuffer(): Promise<ArrayBuffer>;
  };
}

/** The options of `upload`. */
export interface UploadOptions {
  /** Cancels the upload, which then leaves nothing on the device. */
  signal?: AbortSignal | undefined;
  /** Called with the number of bytes that the device has so far. */
  onProgress?(bytes: number): void;
}

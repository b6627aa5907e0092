export interface ReadOptions {
  /** An offset in the output, such as the `seq` of an earlier read. The default is the start. */
  since?: number;
  /** The default is 100,000. */
  maxChars?: number;
  signal?: AbortSignal;
}

export interface ReadResult {
  /** The output as a person would have read it. */
  text: string;
  /** The offset to read on from. */
  seq: number;
  /** Present if more follows `seq`, or if some of what was asked for is no longer stored. */
  truncated?: boolean;
}

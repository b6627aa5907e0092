import { ByteQueue } from "@pstdio/rpc/internal";
import type { HistoryPage } from "./store.ts";
import type { Excerpt } from "./tail.ts";

/** One read of a store: large enough to page through a history quickly, small enough for a message on any wire. */
export const PAGE = { maxBytes: 1024 * 1024, maxEntries: 16_384 };

/** A page's output, without its times and sizes. */
export function excerptOf({ start, entries }: HistoryPage): Excerpt {
  const output = new ByteQueue();
  for (const entry of entries) if ("bytes" in entry) output.push(entry.bytes);
  return { start, bytes: output.peek() };
}

import { RpcError } from "@pstdio/rpc";
import type { Size } from "../session/fan-out.ts";
import { joinOutput, PAGE } from "./excerpts.ts";
import type { Store } from "./store.ts";

export function dropped(at: number): RpcError {
  const message = `The screen at ${at} cannot be drawn, because the output of that moment is no longer stored`;
  return new RpcError("unavailable", message, undefined, "output-dropped");
}

/** The stored sizes and output from one offset to another. A resize at `to` came after that output, and is left out. */
export async function* stretch(
  store: Store,
  id: string,
  from: number,
  to: number,
): AsyncGenerator<Size | { start: number; bytes: Uint8Array }> {
  let at = from;
  // A page begins with only the last size at its offset. Starting a byte early gives every resize there.
  let overlap = Math.min(1, at);
  do {
    const [since, before] = [at - overlap, at];
    const page = await store.read(id, since, { ...PAGE, maxBytes: Math.min(PAGE.maxBytes, to - since || 1) });
    if (to === 0 && page.start > 0) throw dropped(to);
    let start = page.start;
    for (const entry of joinOutput(page.entries)) {
      if ("cols" in entry) {
        if (start < to || to === 0) yield entry;
        continue;
      }
      const skipped = Math.max(0, at - start);
      const bytes = entry.bytes.subarray(skipped, Math.max(0, to - start));
      if (bytes.length > 0) {
        yield { start: start + skipped, bytes };
        at = start + skipped + bytes.length;
      }
      start += entry.bytes.length;
    }
    // A page can end after its first byte, at a gap or among very many resizes.
    if (at === before && overlap === 0) return;
    overlap = at === before ? 0 : 1;
  } while (at < to);
}

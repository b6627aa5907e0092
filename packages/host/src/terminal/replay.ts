import { WholeCharacters } from "@pstdio/contract/internal";
import { RpcError } from "@pstdio/rpc";
import type { DrivenSession } from "./driven-session.ts";
import { excerptOf, PAGE } from "./excerpts.ts";
import type { Store, StoredSession } from "./store.ts";

/** The history that redraws an ended session: a full scrollback, even in colour. */
const REPLAY_BYTES = 1024 * 1024;

/** Draws the end of a stored history on a session that has no device, and ends it as the stored one did. */
export async function replay(driven: DrivenSession, store: Store, { id, end, exit }: StoredSession): Promise<void> {
  const { output, screen, session } = driven;
  for (let at = Math.max(0, end - REPLAY_BYTES); at < end; at = output.seq) {
    const page = await store.read(id, at, PAGE);
    const { start, bytes } = excerptOf(page);
    if (bytes.length === 0) break;
    output.append(bytes, start);
    const characters = new WholeCharacters();
    for (const entry of page.entries) {
      if ("bytes" in entry) await screen("write", characters.push(entry.bytes).slice());
      else driven.resized(entry.cols, entry.rows);
    }
  }
  if (exit) session.close(exit);
  else session.fail(new RpcError("failed", "The host or keeper that ran this session died before it ended"));
  await driven.stored;
}

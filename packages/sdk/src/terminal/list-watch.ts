import type { SessionInfo } from "@pstdio/contract";
import type { RpcError } from "@pstdio/rpc";
import { callHandler } from "@pstdio/rpc/internal/async";
import { randomId } from "@pstdio/rpc/internal/bytes";
import { toRpcError } from "@pstdio/rpc/internal/errors";
import type { Link } from "./link.ts";

/** Keeps a copy of the list from the host's changes, across reconnections, until the result is called. */
export function watchList(
  link: Link,
  handler: (sessions: SessionInfo[]) => void,
  onError?: (error: RpcError) => void,
): () => void {
  const subscription = new AbortController();
  const { signal } = subscription;
  const watch = randomId();
  const byId = new Map<string, SessionInfo>();

  async function follow(): Promise<void> {
    while (!signal.aborted) {
      const changes = await link.persist((host) => host.call("terminal.changes", { watch }, { signal }), signal);
      if (changes.isFirst) byId.clear();
      for (const id of changes.removed) byId.delete(id);
      for (const session of changes.sessions) byId.set(session.id, session);
      if (changes.more || signal.aborted) continue;
      callHandler(
        handler,
        [...byId.values()].sort((a, b) => b.createdAt - a.createdAt),
      );
    }
  }
  follow().catch((error) => signal.aborted || (onError && callHandler(onError, toRpcError(error))));
  return () => subscription.abort();
}

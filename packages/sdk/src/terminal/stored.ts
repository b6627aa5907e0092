import type { ExecRecord, ResultOf, SessionInfo, TimelineEntry } from "@pstdio/contract";
import { callHandler } from "@pstdio/plumbing/async";
import { ByteQueue, randomId } from "@pstdio/plumbing/bytes";
import { RpcError, toRpcError } from "@pstdio/rpc";
import { fromByteArray as toBase64 } from "base64-js";
import { asciicast, type Page } from "./asciicast.ts";
import { createHandle } from "./create-handle.ts";
import type { Link } from "./link.ts";
import { SessionLink } from "./session-link.ts";
import type { TerminalApi } from "./terminal-api.ts";
import { viewOf } from "./view.ts";

/**
 * An id that no session could have counts as unknown, not invalid. One that is no string is left for the host to
 * refuse.
 */
const isId = (id: string): boolean => typeof id !== "string" || /^[\w-]{1,64}$/.test(id);

/** The methods that list sessions, or take one by its id. */
export function storedSessions(link: Link): Omit<TerminalApi, "exec" | `spawn${string}`> {
  const describe = async (id: string): Promise<ResultOf<"terminal.describe">> =>
    isId(id) ? link.call("terminal.describe", { id }) : null;

  /** The history from `since` to `end`. The end is fixed, or a program that keeps printing would make this endless. */
  async function* pages(id: string, since: number, end: number, withTimes?: boolean): AsyncGenerator<Page> {
    for (let at = since; at < end; ) {
      const page = await link.call("terminal.history", { id, since: at, withTimes });
      if (!page || page.data.length === 0) return;
      yield page;
      at = page.start + page.data.length;
    }
  }

  async function* actions(id: string): AsyncGenerator<TimelineEntry, undefined> {
    let since: number | undefined;
    do {
      const page: ResultOf<"terminal.timeline"> = await link.call("terminal.timeline", { id, since });
      yield* page?.entries ?? [];
      if (page?.next !== undefined && page.next <= (since ?? 0))
        throw new RpcError("failed", "The keeper gives a timeline that never ends");
      since = page?.next;
    } while (since !== undefined);
  }

  return {
    async listSessions() {
      const byId = new Map<string, SessionInfo>();
      for (let [skip, more] = [0, true]; more; ) {
        const page = await link.call("terminal.list", { skip });
        for (const session of page.sessions) byId.set(session.id, session);
        [skip, more] = [skip + page.sessions.length, page.more];
      }
      return [...byId.values()];
    },

    async execHistory() {
      const records: ExecRecord[] = [];
      let after: string | undefined;
      do {
        const page: ResultOf<"terminal.execHistory"> = await link.call("terminal.execHistory", { after });
        records.push(...page.records);
        after = page.next;
      } while (after !== undefined);
      return records.sort((a, b) => a.at - b.at);
    },

    onSessions: (handler, onError) => watchList(link, handler, onError),

    async attachSession(id, { tailBytes } = {}) {
      if (tailBytes !== undefined && !(Number.isSafeInteger(tailBytes) && tailBytes >= 0)) {
        throw new RpcError("invalid", `tailBytes must be an integer of 0 or more, got ${tailBytes}`);
      }
      const described = await describe(id);
      if (!described) return null;
      const { end, ...info } = described;
      const since = Math.max(0, end - (tailBytes ?? end));
      const unencoded = new ByteQueue();
      let [output, length] = ["", 0];
      for await (const { start, data } of pages(id, since, end)) {
        const wanted = data.subarray(0, Math.max(0, end - start));
        length += wanted.length;
        unencoded.push(wanted);
        // Encode whole groups of three bytes, since base64 with padding cannot be joined.
        output += toBase64(unencoded.take(unencoded.length - (unencoded.length % 3)));
      }
      return { ...info, output: output + toBase64(unencoded.peek()), ...(length < end - since && { truncated: true }) };
    },

    async reattachSession(id, { includeEnded = false } = {}) {
      const described = await describe(id);
      if (!described || !(described.live || includeEnded)) return null;
      return createHandle(link, id, { isNew: false });
    },

    async killSession(id) {
      if (isId(id)) await link.call("terminal.remove", { id });
    },

    async exportSession(id, { write } = {}) {
      const described = await describe(id);
      if (!described) return null;
      let recording = "";
      for await (const line of asciicast(described, pages(id, 0, described.end, true), actions(id))) {
        if (write) await write(line);
        else recording += line;
      }
      return recording;
    },

    viewSession: (id, viewer) => viewOf(new SessionLink(link, isId(id) ? id : "unknown"), viewer),
  };
}

/** Keeps a copy of the list up to date from the host's changes, across reconnections. */
function watchList(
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

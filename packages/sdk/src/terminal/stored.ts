import type { ResultOf, SessionInfo } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ByteQueue } from "@pstdio/rpc/internal/bytes";
import { fromByteArray as toBase64 } from "base64-js";
import { asciicast, type Page } from "./asciicast.ts";
import { profileOf, withPlainReplies } from "./coding-agent.ts";
import { type TerminalHandle, terminalHandle } from "./handle.ts";
import type { Link } from "./link.ts";
import { watchList } from "./list-watch.ts";
import { SessionLink } from "./session-link.ts";
import { type SessionView, type SessionViewer, viewOf } from "./view.ts";

/** A session with its stored output. */
export interface AttachedSession extends SessionInfo {
  /** The bytes, as base64. */
  output: string;
  /** Present if some of what was asked for is no longer stored. */
  truncated?: boolean;
}

/** An app's `spawn` sessions, live and past. Another app's id is answered like an unknown one. */
export interface StoredSessions {
  /** Newest first. */
  listSessions(): Promise<SessionInfo[]>;
  /**
   * Gives the whole list now, and again when a session starts, ends or is removed. Here a shell's `cwd` is the folder that
   * it is in. `onError` hears why it has stopped. It returns its unsubscribe.
   */
  onSessions(handler: (sessions: SessionInfo[]) => void, onError?: (error: RpcError) => void): () => void;
  /** A session's whole stored output, or only its last `tailBytes`. It is `null` for an unknown id. */
  attachSession(id: string, options?: { tailBytes?: number }): Promise<AttachedSession | null>;
  /**
   * A handle on a live session, or `null` if it is not live here. With `includeEnded`, an ended session gives a handle
   * too, for reading its last screen and its exit. Disposing the handle only lets go.
   */
  reattachSession(id: string, options?: { includeEnded?: boolean }): Promise<TerminalHandle | null>;
  /** Kills the process, if there is one, and deletes the session and its history. It can be repeated. */
  killSession(id: string): Promise<void>;
  /**
   * The history as an asciicast v2 recording, or `null` for an unknown id. For a long one, pass `write`: it is given each
   * line in turn and is awaited, and the result is then empty.
   */
  exportSession(id: string, options?: { write?(line: string): unknown }): Promise<string | null>;
  /** Feeds a viewer the session's exact screen and then its live output. `mount` is built on this. */
  viewSession(id: string, viewer: SessionViewer): SessionView;
}

/** No session has an id of another form, so it is merely unknown. */
const isId = (id: string): boolean => typeof id !== "string" || /^[\w-]{1,64}$/.test(id);

export function storedSessions(link: Link): StoredSessions {
  const describe = async (id: string): Promise<ResultOf<"terminal.describe">> =>
    isId(id) ? link.call("terminal.describe", { id }) : null;

  /** From `since` to `end`, which is fixed beforehand so that a program that keeps printing cannot make it endless. */
  async function* pages(id: string, since: number, end: number, withTimes?: boolean): AsyncGenerator<Page> {
    for (let at = since; at < end; ) {
      const page = await link.call("terminal.history", { id, since: at, withTimes });
      if (!page || page.data.length === 0) return;
      yield page;
      at = page.start + page.data.length;
    }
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
        // Pieces of base64 join only at multiples of three bytes.
        output += toBase64(unencoded.take(unencoded.length - (unencoded.length % 3)));
      }
      return { ...info, output: output + toBase64(unencoded.peek()), ...(length < end - since && { truncated: true }) };
    },

    async reattachSession(id, { includeEnded = false } = {}) {
      const described = await describe(id);
      if (!described || !(described.live || includeEnded)) return null;
      return withPlainReplies(terminalHandle(link, id, { isNew: false }), profileOf(described.command.split(" ")[0]));
    },

    async killSession(id) {
      if (isId(id)) await link.call("terminal.remove", { id });
    },

    async exportSession(id, { write } = {}) {
      const described = await describe(id);
      if (!described) return null;
      let recording = "";
      for await (const line of asciicast(described, pages(id, 0, described.end, true))) {
        if (write) await write(line);
        else recording += line;
      }
      return recording;
    },

    viewSession: (id, viewer) => viewOf(new SessionLink(link, isId(id) ? id : "unknown"), viewer),
  };
}

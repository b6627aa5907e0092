import type { SessionInfo, SessionState, TerminalApi } from "@pstdio/sdk/terminal";
import { useEffect, useState } from "react";
import { inOrder, type Row, rowOf } from "./rows.ts";

/**
 * A state must last this long to be shown. A program works for a moment at every key, which would make its row flicker.
 */
const SETTLE_MS = 300;

/** A row for each session of every app, kept up to date. It is `undefined` until the host first answers. */
export function useRows(terminal: TerminalApi, onTrouble: (message: string) => void): Row[] | undefined {
  const [rows, setRows] = useState<Row[]>();
  useEffect(() => {
    let sessions: SessionInfo[] = [];
    let isDue = false;
    const made = new WeakMap<SessionInfo, Row>();
    const watched = new Map<string, { state?: SessionState; stop(): void }>();

    function publish(): void {
      isDue = false;
      const rowFor = (session: SessionInfo): Row => {
        const row = (!session.live && made.get(session)) || rowOf(session, watched.get(session.id)?.state);
        made.set(session, row);
        return row;
      };
      setRows(inOrder(sessions.map(rowFor)));
    }

    function watch(id: string): void {
      const handle = terminal.reattachSession(id).catch(() => void watched.delete(id));
      const entry = {
        state: undefined as SessionState | undefined,
        stop: () => void handle.then((it) => it?.detach()),
      };
      let timer: ReturnType<typeof setTimeout> | undefined;
      function take(state: SessionState): void {
        entry.state = state;
        if (!isDue) setTimeout(publish, SETTLE_MS / 10);
        isDue = true;
      }
      watched.set(id, entry);
      void handle.then((it) =>
        it?.onStateChange((state) => {
          clearTimeout(timer);
          timer = setTimeout(take, entry.state ? SETTLE_MS : 0, state);
        }),
      );
    }

    function onList(latest: SessionInfo[]): void {
      sessions = latest;
      const live = new Set(sessions.flatMap(({ id, live }) => (live ? [id] : [])));
      for (const [id, { stop }] of watched) if (!live.has(id) && watched.delete(id)) stop();
      for (const id of live) if (!watched.has(id)) watch(id);
      publish();
    }

    const stopListing = terminal.onSessions(onList, ({ code, message }) =>
      onTrouble(`The list is no longer kept up to date${code === "closed" ? "" : ` (${message})`}. Reload the page.`),
    );
    return () => {
      stopListing();
      onList([]);
    };
  }, [terminal, onTrouble]);
  return rows;
}

import type { SessionInfo } from "@pstdio/contract";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { useEffect, useState } from "react";

/** Other processes add sessions to the state folder unannounced, so the list is read again and again. */
const REFRESH_MS = 1000;

interface Listing {
  /** Absent until the first answer. After a failure it is the last list that was read. */
  sessions?: SessionInfo[];
  failure?: string;
}

/** Every app's `spawn` sessions, newest first, kept fresh while the page can be seen. */
export function useSessions(terminal: TerminalApi): Listing {
  const [listing, setListing] = useState<Listing>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isStopped = false;
    async function refresh(): Promise<void> {
      try {
        if (!document.hidden) setListing({ sessions: await terminal.listSessions() });
      } catch (error) {
        setListing(({ sessions }) => ({ sessions, failure: messageOf(error) }));
      }
      if (!isStopped) timer = setTimeout(refresh, REFRESH_MS);
    }
    void refresh();
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [terminal]);
  return listing;
}

import type { SessionInfo } from "@pstdio/contract";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { mount } from "@pstdio/ui/dom";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { useTheme } from "./use-theme.ts";

/** A session's screen, over a bar that can kill or delete it. */
export function OpenSession({ terminal, session }: { terminal: TerminalApi; session: SessionInfo }): ReactElement {
  const { id, live } = session;
  const theme = useTheme();
  const screen = useRef<HTMLDivElement>(null);
  const [isAsking, setAsking] = useState(false);
  const [failure, setFailure] = useState("");
  useEffect(() => mount(terminal, screen.current as HTMLElement, id, { theme }).dispose, [terminal, id, theme]);

  async function kill(): Promise<void> {
    const handle = await terminal.reattachSession(id);
    await handle?.kill().finally(() => handle.detach());
  }

  function attempt(action: Promise<void>): void {
    setAsking(false);
    setFailure("");
    action.catch((error) => setFailure(messageOf(error)));
  }

  const question = live ? "Kill it and delete its history?" : "Delete its history?";
  return (
    <div className="shell">
      <div ref={screen} />
      <div className="shell-bar">
        {failure || isAsking ? <span role="alert">{isAsking ? question : failure}</span> : <span>{id}</span>}
        {live && !isAsking && (
          <button type="button" title="Ends the program and keeps its history" onClick={() => attempt(kill())}>
            Kill
          </button>
        )}
        {isAsking && (
          <button type="button" className="danger" onClick={() => attempt(terminal.killSession(id))}>
            Delete for good
          </button>
        )}
        <button type="button" onClick={() => setAsking(!isAsking)}>
          {isAsking ? "Cancel" : "Delete"}
        </button>
      </div>
    </div>
  );
}

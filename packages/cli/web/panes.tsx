import type { Peer } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { TerminalPanel } from "@pstdio/ui/terminal";
import { type ReactElement, useEffect, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";
import { answerPrompts } from "./answer-prompts.ts";
import { ExtensionPane } from "./extension-pane.tsx";
import { SessionsPane } from "./sessions-pane.tsx";
import { useTheme } from "./use-theme.ts";

const LOST =
  "The connection to the server was lost. Reload the page, or open the new link if the server was restarted.";

/** The host's own shells, the example extension, and every app's sessions and prompts. */
export function Panes({ token, frameTokens }: { token: string; frameTokens: FrameTokens }): ReactElement {
  const theme = useTheme();
  const [host, setHost] = useState<{ peer: Peer; terminal: TerminalApi }>();
  const [trouble, setTrouble] = useState("");
  useEffect(() => {
    const peer = connectToServer(location.origin, { token });
    peer.signal.addEventListener("abort", () => setTrouble(LOST));
    const { terminal, approvals } = createTerminalClient(peer);
    const stopAnswering = answerPrompts(approvals, (error) => {
      if (!peer.signal.aborted) setTrouble(`A prompt could not be answered: ${messageOf(error)}`);
    });
    setHost({ peer, terminal });
    return () => {
      stopAnswering();
      peer.close();
    };
  }, [token]);

  return (
    <>
      {trouble && (
        <p className="banner" role="alert">
          {trouble}
        </p>
      )}
      <main className="panes">
        <section className="pane" aria-label="Host shells">
          <header>
            <h2>Host shells</h2>
            <p>The page's own terminals. Alt+Shift+↑ moves the keyboard to the tabs.</p>
          </header>
          {host && <TerminalPanel peer={host.peer} theme={theme} />}
        </section>
        <ExtensionPane tokens={frameTokens} />
        {host && <SessionsPane terminal={host.terminal} />}
      </main>
    </>
  );
}

import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge, type TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { type ReactElement, useEffect, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";
import { ExtensionPane } from "./extension-pane.tsx";
import { Shell } from "./shell.tsx";

/** The host's own shell beside the example extension's. */
export function Panes({ token, frameTokens }: { token: string; frameTokens: FrameTokens }): ReactElement {
  const [bridge, setBridge] = useState<TerminalSessionBridge>();
  const [isLost, setLost] = useState(false);
  useEffect(() => {
    const peer = connectToServer(location.origin, { token });
    peer.signal.addEventListener("abort", () => setLost(true));
    setBridge(createTerminalSessionBridge(createGuestHost(peer)));
    return () => peer.close();
  }, [token]);

  return (
    <>
      {isLost && (
        <p className="banner" role="alert">
          The connection to the server was lost. Reload the page, or open the new link if the server was restarted.
        </p>
      )}
      <main className="panes">
        <section className="pane" aria-label="Host shell">
          <header>
            <h2>Host shell</h2>
            <p>The page's own terminal, on the machine that runs the server.</p>
          </header>
          {bridge && <Shell bridge={bridge} autoFocus />}
        </section>
        <ExtensionPane tokens={frameTokens} />
      </main>
    </>
  );
}

import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { serverTransport } from "@pstdio/sdk";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";

/** The page only carries the frame's messages to a socket. The server enforces the grant of that socket's token. */
function ExtensionFrame({ token }: { token: string }): ReactElement {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const extension = frameTransport(frame.current as HTMLIFrameElement, "extension.html");
    return relay(extension, serverTransport(location.origin, { token }));
  }, [token]);
  return <iframe ref={frame} title="Example extension" sandbox="allow-scripts" />;
}

/** The example extension, with a switch that shows what happens to one that lacks the capability. */
export function ExtensionPane({ tokens }: { tokens: FrameTokens }): ReactElement {
  const [isGranted, setGranted] = useState(true);
  const token = isGranted ? tokens.granted : tokens.ungranted;
  return (
    <section className="pane" aria-label="Example extension">
      <header>
        <h2>Example extension</h2>
        <label title="Changing this reloads the extension and ends its shell">
          <input type="checkbox" checked={isGranted} onChange={(event) => setGranted(event.target.checked)} />
          <code>terminal.session</code>
        </label>
        <p>A sandboxed frame. Untick the capability to see its shell refused.</p>
      </header>
      <ExtensionFrame key={String(isGranted)} token={token} />
    </section>
  );
}

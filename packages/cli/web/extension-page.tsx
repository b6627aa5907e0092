import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { serverTransport } from "@pstdio/sdk";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";

/** The page only relays the frame's messages to a socket. The server enforces the grant of that socket's token. */
function ExtensionFrame({ token }: { token: string }): ReactElement {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const extension = frameTransport(frame.current as HTMLIFrameElement, "extension.html");
    return relay(extension, serverTransport(location.origin, { token }));
  }, [token]);

  useEffect(() => {
    // The frame is not trusted, so open a tab for it only at a web address, and only straight after a click.
    function openLink({ source, data }: MessageEvent): void {
      const url = source === frame.current?.contentWindow && Object(data).openLink;
      if (typeof url !== "string" || !/^https?:\/\//.test(url) || !navigator.userActivation.isActive) return;
      open(url, "_blank", "noopener,noreferrer");
    }
    addEventListener("message", openLink);
    return () => removeEventListener("message", openLink);
  }, []);
  return <iframe ref={frame} title="Example extension" sandbox="allow-scripts" />;
}

interface ExtensionPageProps {
  tokens: FrameTokens;
  isShown: boolean;
  /** How often the page has connected. The frame loses its socket when the page does, so it reloads when this rises. */
  connections: number;
}

/** The example extension, with a switch that shows what happens to one that lacks the capability. */
export function ExtensionPage({ tokens, isShown, connections }: ExtensionPageProps): ReactElement {
  const [isGranted, setGranted] = useState(true);
  return (
    <section className="extension-page" aria-label="Example extension" hidden={!isShown}>
      <header className="bar">
        <div className="about">
          <h2>Example extension</h2>
          <p>A sandboxed frame. Untick the capability to see its shell refused.</p>
        </div>
        <label className="actions" title="Changing this reloads the extension and ends its shell">
          <input type="checkbox" checked={isGranted} onChange={(event) => setGranted(event.target.checked)} />
          <code>terminal.session</code>
        </label>
      </header>
      <ExtensionFrame key={`${isGranted} ${connections}`} token={isGranted ? tokens.granted : tokens.ungranted} />
    </section>
  );
}

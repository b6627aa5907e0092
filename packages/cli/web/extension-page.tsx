import { unlessThrown } from "@pstdio/plumbing/errors";
import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { serverTransport } from "@pstdio/sdk";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { EXAMPLE_APP, type FrameTokens } from "../src/dashboard/frame-tokens.ts";
import { Question } from "./question.tsx";
import { runningIn } from "./running-in.ts";

/** Is in the tab's storage while the capability is unticked, so that a reload does not grant it again. */
const UNGRANTED_KEY = "pstdio.ungranted";

/** The page only relays the frame's messages to a socket. The server enforces the grant of that socket's token. */
function ExtensionFrame({ token, src }: { token: string; src: string }): ReactElement {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    const extension = frameTransport(frame.current as HTMLIFrameElement, src);
    return relay(extension, serverTransport(location.origin, { token }));
  }, [token, src]);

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
  terminal: TerminalApi;
  attempt(what: string, action: Promise<unknown>): void;
  tokens: FrameTokens;
  isShown: boolean;
  /** How often the page has connected. The frame loses its socket when the page does, so it reloads when this rises. */
  connections: number;
}

/** The example extension, with a switch that shows what happens to one that lacks the capability. */
export function ExtensionPage({ terminal, attempt, tokens, isShown, connections }: ExtensionPageProps): ReactElement {
  const [isGranted, setGranted] = useState(() => !unlessThrown(() => sessionStorage.getItem(UNGRANTED_KEY)));
  /** What unticking would interrupt. It is `"unknown"` while the host is being asked. */
  const [running, setRunning] = useState<string[] | "unknown">();
  const box = useRef<HTMLInputElement>(null);

  function grant(isNowGranted: boolean): void {
    setGranted(isNowGranted);
    unlessThrown(() =>
      isNowGranted ? sessionStorage.removeItem(UNGRANTED_KEY) : sessionStorage.setItem(UNGRANTED_KEY, "1"),
    );
  }

  async function shellIds(): Promise<string[]> {
    const sessions = await terminal.listSessions();
    return sessions.flatMap(({ id, appId, inMemory }) => (appId === EXAMPLE_APP && inMemory ? [id] : []));
  }

  async function revoke(): Promise<void> {
    const ids = await shellIds();
    grant(false);
    setRunning(undefined);
    await Promise.all(ids.map((id) => terminal.killSession(id)));
  }

  async function revokeUnlessBusy(): Promise<void> {
    setRunning("unknown");
    const programs = await Promise.all((await shellIds()).map((id) => runningIn(terminal, id)));
    const names = programs.filter((name) => name !== undefined);
    if (names.length > 0) setRunning(names);
    else await revoke();
  }

  function untick(action: () => Promise<void>): void {
    box.current?.focus();
    attempt(
      "The capability could not be taken away",
      action().catch((error) => {
        setRunning(undefined);
        throw error;
      }),
    );
  }

  function cancel(): void {
    setRunning(undefined);
    box.current?.focus();
  }

  return (
    <section className="extension-page" aria-label="Example extension" hidden={!isShown}>
      <header className="bar">
        <div className="about">
          <h2>Example extension</h2>
          <p>A sandboxed frame. Untick the capability to see its shell refused.</p>
        </div>
        {Array.isArray(running) && (
          <Question
            text={`Still running: ${[...new Set(running)].join(", ")}. End the extension's shells?`}
            action="End them"
            onConfirm={() => untick(revoke)}
            onCancel={cancel}
          />
        )}
        <label className="actions" title="Unticking this ends the extension's shells">
          <input
            ref={box}
            type="checkbox"
            checked={isGranted && !running}
            onChange={({ target }) =>
              !target.checked ? untick(revokeUnlessBusy) : running ? running !== "unknown" && cancel() : grant(true)
            }
          />
          <code>terminal.session</code>
        </label>
      </header>
      <ExtensionFrame
        key={`${isGranted} ${connections}`}
        token={isGranted ? tokens.granted : tokens.ungranted}
        src={isGranted ? "extension.html" : "extension.html?ungranted"}
      />
    </section>
  );
}

import type { SessionView, SessionViewer, TerminalApi } from "@pstdio/sdk/terminal";
import { Terminal, type TerminalRef } from "@pstdio/ui/terminal";
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";
import { linkTo } from "./use-address.ts";

/** How many lines a view keeps above its screen. */
const VIEW_LINES = 10_000;

interface SessionScreenProps {
  terminal: TerminalApi;
  id: string;
  /** For a shell that this page has started: its view, which takes keys even before the shell has an id. */
  view?: (viewer: SessionViewer) => SessionView;
  /** Whether this is one of the dashboard's shells. Any other session keeps its size until the person types into it. */
  isOwn: boolean;
  isLive: boolean;
  isShown: boolean;
  /** Each new value gives the terminal the keyboard. */
  focusCount: number;
}

export function SessionScreen({
  terminal,
  id,
  view: early,
  isOwn,
  isLive,
  isShown,
  focusCount,
}: SessionScreenProps): ReactElement {
  const view = useRef<TerminalRef>(null);
  const [hasTyped, setTyped] = useState(false);
  const session = useMemo(
    () => ({
      id,
      view(viewer: SessionViewer) {
        if (early) return early(viewer);
        const opened = terminal.viewSession(id, viewer);
        // A view that watches writes nothing until the person takes over.
        const write: typeof opened.write = (data) => opened.write(data).then(() => setTyped(true));
        return { ...opened, write };
      },
    }),
    [terminal, early ?? id],
  );
  const [hasLostLines, setLostLines] = useState(false);

  // `focusCount` is a dependency only so that each new value moves the focus.
  useEffect(() => void (isShown && view.current?.focus()), [isShown, focusCount]);
  useEffect(() => {
    const xterm = view.current?.xterm;
    return xterm?.onWriteParsed(() => setLostLines(xterm.buffer.active.baseY >= VIEW_LINES)).dispose;
  }, []);

  return (
    <div className="screen" hidden={!isShown}>
      <Terminal
        ref={view}
        session={session}
        theme="auto"
        scrollback={VIEW_LINES}
        autoFocus={false}
        watch={!isOwn}
        clipboard={isOwn ? "allow" : "ask"}
        bell="flash"
      />
      <footer>
        {hasLostLines ? (
          <span>
            The last {VIEW_LINES.toLocaleString("en")} lines are here.{" "}
            <a href={linkTo({ session: id, page: "history" })}>History has the earlier ones.</a>
          </span>
        ) : (
          <span>
            {!isOwn && isLive && (hasTyped ? "You have taken over." : "Watching changes nothing. Type to take over.")}
          </span>
        )}
        <span className="keys">
          <kbd>Ctrl+Shift+F</kbd> find <kbd>Ctrl+Shift+↑</kbd> earlier command <kbd>Alt+Shift+↑</kbd> to the list
        </span>
      </footer>
    </div>
  );
}

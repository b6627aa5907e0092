import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { type ReactElement, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";
import { AllowedPage } from "./allowed-page.tsx";
import { ExecsPage } from "./execs-page.tsx";
import { ExtensionPage } from "./extension-page.tsx";
import { History } from "./history.tsx";
import { FILTERS, isOwnShell } from "./rows.ts";
import { SessionHeader } from "./session-header.tsx";
import { SessionList } from "./session-list.tsx";
import { SessionScreen } from "./session-screen.tsx";
import { Timeline } from "./timeline.tsx";
import { goTo, linkTo, useAddress } from "./use-address.ts";
import { useHost } from "./use-host.ts";
import { useRows } from "./use-rows.ts";

const LOST = "The connection to the server was lost. Reconnecting… If the server was restarted, open its new link.";

/** The whole dashboard: the list at the side, and the session or page that is chosen. */
export function Workspace({ token, frameTokens }: { token: string; frameTokens: FrameTokens }): ReactElement {
  const [trouble, setTrouble] = useState("");
  const { client, isLost, connections } = useHost(token, setTrouble);
  const { terminal, approvals } = client;
  const listed = useRows(terminal, setTrouble);
  // A closed session leaves the list at once, although its program may take a while to stop.
  const [closingIds, setClosingIds] = useState<string[]>([]);
  const rows = useMemo(() => listed?.filter(({ session }) => !closingIds.includes(session.id)), [listed, closingIds]);
  const { session: openId, page, app } = useAddress();
  const [focusCount, setFocusCount] = useState(0);
  const [startedId, setStartedId] = useState<string>();
  const list = useRef<HTMLDivElement>(null);
  const hasExtension = useRef(false);
  hasExtension.current ||= page === "extension" && connections > 0;

  const open = rows?.find(({ session }) => session.id === openId);
  // `startedId` lets a new shell be shown before it is in the list. Once it is there, that is not needed.
  if (open && openId === startedId) setStartedId(undefined);
  const shells = rows?.filter(({ session }) => isOwnShell(session)) ?? [];
  // Keep a view on each of the page's own shells, even hidden, since a temporary shell with no view is killed.
  const screens = new Map(shells.map(({ session }) => [session.id, true]));
  if (openId && (open || openId === startedId)) screens.set(openId, !open || isOwnShell(open.session));

  const attempt = useCallback((what: string, action: Promise<unknown>): void => {
    setTrouble("");
    action.catch((error) =>
      setTrouble(
        `${what}: ${isRpcError(error, "closed") ? "there is no connection to the server." : messageOf(error)}`,
      ),
    );
  }, []);

  function choose(id: string, { replace = false } = {}): void {
    goTo({ session: id }, { replace });
    setFocusCount((count) => count + 1);
  }

  async function openShell(options?: { replace: boolean }): Promise<void> {
    let number = 1;
    while (shells.some(({ label }) => label === `Shell ${number}`)) number++;
    const shell = await terminal.spawnShell({ temporary: true, name: `Shell ${number}` });
    if (!shell) return;
    shell.detach();
    setStartedId(shell.id);
    choose(shell.id, options);
  }
  const newShell = (options?: { replace: boolean }): void => attempt("The shell could not start", openShell(options));

  async function remove(id: string): Promise<void> {
    const next = shells.find(({ session }) => session.id !== id);
    setClosingIds((ids) => [...ids.filter((each) => listed?.some(({ session }) => session.id === each)), id]);
    if (next) choose(next.session.id, { replace: true });
    else {
      goTo({ page: "list" }, { replace: true });
      document.getElementById("new-shell")?.focus();
    }
    await terminal.killSession(id).catch((error) => {
      setClosingIds((ids) => ids.filter((each) => each !== id));
      throw error;
    });
  }

  const wantsShell = rows !== undefined && !openId && !page;
  // Open a shell only when the user arrives at an address that names no session or page.
  useEffect(() => {
    const running = shells.find(({ session }) => session.live);
    if (wantsShell && running) choose(running.session.id, { replace: true });
    else if (wantsShell) newShell({ replace: true });
  }, [wantsShell]);

  const needing = rows?.filter(FILTERS["Needs you"]).length;
  useEffect(() => {
    document.title = needing ? `(${needing}) pstdio` : "pstdio";
  }, [needing]);

  function onShortcut(event: KeyboardEvent): void {
    if (!event.altKey || !event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowUp" && list.current?.checkVisibility()) list.current.focus();
    else if (event.key.toUpperCase() !== "N") return;
    else if (!event.repeat) newShell();
    event.preventDefault();
    event.stopPropagation();
  }
  // On the window, so that the keys also work when nothing has the focus.
  useEffect(() => {
    addEventListener("keydown", onShortcut, { capture: true });
    return () => removeEventListener("keydown", onShortcut, { capture: true });
  });

  return (
    <div className="workspace" data-page={page}>
      <nav aria-label="Sessions and pages">
        <header>
          <img src="icon.svg" alt="" width={24} height={24} />
          <h1>pstdio</h1>
          <button
            id="new-shell"
            type="button"
            className="primary"
            title="Alt+Shift+N"
            onClick={({ detail }) => detail < 2 && newShell()}
          >
            New shell
          </button>
        </header>
        <SessionList rows={rows} openId={openId} list={list} onChoose={choose} />
        <footer>
          <a href={linkTo({ page: "execs" })} aria-current={page === "execs"}>
            Exec calls
          </a>
          <a href={linkTo({ page: "allowed" })} aria-current={page === "allowed"}>
            Always allowed
          </a>
          <a href={linkTo({ page: "extension" })} aria-current={page === "extension"}>
            Example extension
          </a>
        </footer>
      </nav>
      <main>
        <a className="back" href={linkTo({ page: "list" })}>
          ‹ Sessions{!!needing && <b>{needing}</b>}
        </a>
        {open && (
          <SessionHeader
            key={`header ${openId}`}
            terminal={terminal}
            row={open}
            page={page}
            attempt={attempt}
            onDone={() => setFocusCount(focusCount + 1)}
            onDelete={() => attempt("It could not be deleted", remove(open.session.id))}
          />
        )}
        {[...screens.keys()].sort().map((id) => (
          <SessionScreen
            key={id}
            terminal={terminal}
            id={id}
            isOwn={screens.get(id) === true}
            isShown={id === openId && !page}
            focusCount={focusCount}
          />
        ))}
        {open && page === "history" && <History key={`history ${openId}`} terminal={terminal} id={open.session.id} />}
        {open && page === "timeline" && (
          <Timeline
            key={`timeline ${openId}`}
            terminal={terminal}
            id={open.session.id}
            isRunning={open.session.live || open.session.elsewhere === true}
          />
        )}
        {page === "execs" && <ExecsPage terminal={terminal} app={app} />}
        {page === "allowed" && <AllowedPage approvals={approvals} attempt={attempt} />}
        {hasExtension.current && (
          <ExtensionPage tokens={frameTokens} isShown={page === "extension"} connections={connections} />
        )}
        {rows && (page === "list" || (openId && !open && openId !== startedId)) && (
          <p className="empty">
            {openId && "This session is no longer there. "}Choose a session, or start a shell. What agents and{" "}
            <code>pstdio-term new</code> start is listed too.
          </p>
        )}
      </main>
      {(isLost || trouble) && (
        <p className="banner" role="alert">
          {trouble || LOST}
          {trouble && (
            <button type="button" onClick={() => setTrouble("")}>
              Dismiss
            </button>
          )}
        </p>
      )}
    </div>
  );
}

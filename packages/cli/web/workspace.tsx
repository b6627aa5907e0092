import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { type ReactElement, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { FrameTokens } from "../src/dashboard/frame-tokens.ts";
import { AllowedPage } from "./allowed-page.tsx";
import { ExecsPage } from "./execs-page.tsx";
import { ExtensionPage } from "./extension-page.tsx";
import { History } from "./history.tsx";
import { Notice } from "./notice.tsx";
import { NotifyButton } from "./notify-button.tsx";
import { FILTERS, isOwnShell } from "./rows.ts";
import { SessionHeader } from "./session-header.tsx";
import { SessionList } from "./session-list.tsx";
import { SessionScreen } from "./session-screen.tsx";
import { Timeline } from "./timeline.tsx";
import { goTo, linkTo, useAddress } from "./use-address.ts";
import { useHost } from "./use-host.ts";
import { NEW_SHELL, type NewShell, useNewShells } from "./use-new-shells.ts";
import { useNotifications } from "./use-notifications.ts";
import { useRows } from "./use-rows.ts";

const LOST =
  "The connection to the server was lost. Reconnecting… If you stopped it, start it again and open its new link.";
const UNSENT = "Your answer will be sent when the connection to the server is back.";
const NO_CONNECTION = "there is no connection to the server.";

type Screen = Pick<NewShell, "key"> & Partial<Pick<NewShell, "view">> & { id: string; isOwn: boolean };
/** A fixed order, because React would take the focus from an element that it moved. */
const byKey = (one: Screen, other: Screen): number => one.key.localeCompare(other.key);

/** The whole dashboard: the list at the side, and the session or page that is chosen. */
export function Workspace({ token, frameTokens }: { token: string; frameTokens: FrameTokens }): ReactElement {
  const [trouble, setTrouble] = useState("");
  const { client, isLost, isReplaced, hasUnsentAnswer, connections } = useHost(token, setTrouble);
  const { terminal, approvals } = client;
  const listed = useRows(terminal, setTrouble);
  // A closed session leaves the list at once, although its program may take a while to stop.
  const [closingIds, setClosingIds] = useState<string[]>([]);
  const rows = useMemo(() => listed?.filter(({ session }) => !closingIds.includes(session.id)), [listed, closingIds]);
  const { session: named, page, app } = useAddress();
  // After a reload, the key of a shell that was still starting stands for nothing.
  const [staleKey] = useState(named?.startsWith(NEW_SHELL) && named);
  const addressed = named === staleKey ? undefined : named;
  const [focusCount, setFocusCount] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const hasExtension = useRef(false);
  hasExtension.current ||= page === "extension" && connections > 0;

  const shells = rows?.filter(({ session }) => isOwnShell(session)) ?? [];
  const { newShells, start } = useNewShells(terminal, shells, setTrouble);
  const openId = newShells.find(({ key }) => key === addressed)?.id ?? addressed;
  useEffect(() => void (openId !== addressed && goTo({ session: openId }, { replace: true })), [openId, addressed]);
  const open = rows?.find(({ session }) => session.id === openId);

  // The person's own shells keep their views while hidden, so that each keeps its place in the scrollback.
  const screens = new Map<string, Screen>(shells.map(({ session: { id } }) => [id, { key: id, id, isOwn: true }]));
  if (open)
    screens.set(open.session.id, { key: open.session.id, id: open.session.id, isOwn: isOwnShell(open.session) });
  for (const { key, id = key, view } of newShells) screens.set(id, { key, id, view, isOwn: true });

  useEffect(() => setTrouble((old) => (old.endsWith(NO_CONNECTION) ? "" : old)), [connections]);

  const attempt = useCallback((what: string, action: Promise<unknown>): void => {
    setTrouble("");
    action.catch((error) => setTrouble(`${what}: ${isRpcError(error, "closed") ? NO_CONNECTION : messageOf(error)}`));
  }, []);

  function choose(id: string, { replace = false } = {}): void {
    goTo({ session: id }, { replace });
    setFocusCount((count) => count + 1);
  }

  function newShell(options?: { replace: boolean }): void {
    const { key, started } = start();
    choose(key, options);
    attempt("The shell could not start", started);
  }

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

  const notifications = useNotifications(rows, openId, choose);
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

  if (isReplaced) return <Notice kind="replaced" />;
  return (
    <div className="workspace" data-page={page}>
      <nav aria-label="Sessions and pages">
        <header>
          <img src="icon.svg" alt="" width={24} height={24} />
          <h1>pstdio</h1>
          <NotifyButton {...notifications} />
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
        {[...screens.values()].sort(byKey).map(({ key, ...screen }) => (
          <SessionScreen
            key={key}
            {...screen}
            terminal={terminal}
            isLive={open?.session.live === true}
            isShown={screen.id === openId && !page}
            focusCount={focusCount}
          />
        ))}
        {open && page === "history" && <History key={`history ${openId}`} terminal={terminal} row={open} />}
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
          <ExtensionPage
            terminal={terminal}
            attempt={attempt}
            tokens={frameTokens}
            isShown={page === "extension"}
            connections={connections}
          />
        )}
        {rows && (page === "list" || (openId && !screens.has(openId))) && (
          <p className="empty">
            {openId && "This session is no longer there. "}Choose a session, or start a shell. What agents and{" "}
            <code>pstdio-term new</code> start is listed too.
          </p>
        )}
      </main>
      {(isLost || trouble) && (
        <p className="banner" role="alert">
          {trouble || (hasUnsentAnswer ? UNSENT : LOST)}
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

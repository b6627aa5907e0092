import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useState } from "react";
import { isOwnShell, type Row } from "./rows.ts";
import { type Address, goTo } from "./use-address.ts";
import { Visible } from "./visible.tsx";

interface SessionHeaderProps {
  terminal: TerminalApi;
  row: Row;
  page: Address["page"];
  attempt(what: string, action: Promise<unknown>): void;
  onDelete(): void;
  /** Called when the button that had the focus goes away, so that the page can move the focus. */
  onDone(): void;
}

/** The bar above a session, with its name, its state and its buttons. */
export function SessionHeader({ terminal, row, page, attempt, onDelete, onDone }: SessionHeaderProps): ReactElement {
  const { session, label, detail, owner, kind, state, message } = row;
  const { id, live, elsewhere } = session;
  const [isAsking, setAsking] = useState(false);
  const isShell = isOwnShell(session);

  async function kill(): Promise<void> {
    onDone();
    const handle = await terminal.reattachSession(id);
    await handle?.kill().finally(() => handle.detach());
  }

  // Ask even about a shell at its prompt, which may hold a stopped editor. Only an ended shell closes at once.
  const ask = (): void => (isShell && !live ? onDelete() : setAsking(true));
  function cancel(): void {
    setAsking(false);
    onDone();
  }
  const question = live ? "Hang up on it, and delete its history?" : "Delete its history?";
  return (
    <header className="bar">
      <div className="about">
        <h2>
          <Visible text={label} />
        </h2>
        <span className={`state ${kind}`}>{state}</span>
        <p>
          <Visible
            text={[message, session.name && detail, session.cwd, !isShell && owner].filter(Boolean).join(" · ")}
          />
        </p>
      </div>
      {isAsking ? (
        <div
          className="actions"
          role="alertdialog"
          aria-label={question}
          onKeyDown={({ key }) => key === "Escape" && cancel()}
        >
          <span>{question}</span>
          {/* biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus */}
          <button type="button" autoFocus onClick={cancel}>
            Cancel
          </button>
          <button type="button" className="danger" onClick={({ detail }) => detail < 2 && onDelete()}>
            {isShell ? "Close the shell" : "Delete for good"}
          </button>
        </div>
      ) : (
        <div className="actions" key="actions">
          <fieldset className="switch" aria-label="View">
            <button type="button" aria-pressed={!page} onClick={() => goTo({ session: id })}>
              Terminal
            </button>
            <button
              type="button"
              aria-pressed={page === "history"}
              onClick={() => goTo({ session: id, page: "history" })}
            >
              History
            </button>
            <button
              type="button"
              aria-pressed={page === "timeline"}
              onClick={() => goTo({ session: id, page: "timeline" })}
            >
              Timeline
            </button>
          </fieldset>
          {live && !isShell && (
            <button
              type="button"
              title="Ends the program and keeps its history"
              onClick={() => attempt("It could not be killed", kill())}
            >
              Kill
            </button>
          )}
          {!elsewhere && (
            <button type="button" onClick={(event) => event.detail < 2 && ask()}>
              {isShell ? "Close" : "Delete"}
            </button>
          )}
        </div>
      )}
    </header>
  );
}

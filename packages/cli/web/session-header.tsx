import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useState } from "react";
import { Question } from "./question.tsx";
import { isOwnShell, type Row } from "./rows.ts";
import { runningIn } from "./running-in.ts";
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
  const [question, setQuestion] = useState("");
  const isShell = isOwnShell(session);

  async function kill(): Promise<void> {
    onDone();
    const handle = await terminal.reattachSession(id);
    await handle?.kill().finally(() => handle.detach());
  }

  async function ask(): Promise<void> {
    if (!isShell) return setQuestion(live ? "Hang up on it, and delete its history?" : "Delete its history?");
    const program = live ? await runningIn(terminal, id) : undefined;
    if (program) setQuestion(`Still running: ${program}. Hang up on it, and delete the shell's history?`);
    else onDelete();
  }
  function cancel(): void {
    setQuestion("");
    onDone();
  }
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
      {question ? (
        <Question
          text={question}
          action={isShell ? "Close the shell" : "Delete for good"}
          onConfirm={onDelete}
          onCancel={cancel}
        />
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
            <button type="button" onClick={(event) => event.detail < 2 && attempt("It could not be closed", ask())}>
              {isShell ? "Close" : "Delete"}
            </button>
          )}
        </div>
      )}
    </header>
  );
}

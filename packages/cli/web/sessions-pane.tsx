import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useState } from "react";
import { OpenSession } from "./open-session.tsx";
import { useSessions } from "./use-sessions.ts";

const time = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** The sessions of every app, beside the one that is open. */
export function SessionsPane({ terminal }: { terminal: TerminalApi }): ReactElement {
  const { sessions, failure } = useSessions(terminal);
  const [openId, setOpenId] = useState<string>();
  const open = sessions?.find(({ id }) => id === openId);
  return (
    <section className="pane sessions" aria-label="Sessions">
      <header>
        <h2>Sessions</h2>
        {failure ? (
          <p role="alert">The list could not be read: {failure}</p>
        ) : (
          <p>What apps, agents and the command line have started, live and past.</p>
        )}
      </header>
      <div className="sessions-body">
        {sessions?.length === 0 && (
          <p className="empty">
            None yet. Press “Ask to run” in the example extension, or start one with <code>pstdio-term new</code>.
          </p>
        )}
        {!!sessions?.length && (
          <>
            <ul>
              {sessions.map((session) => (
                <li key={session.id}>
                  <button type="button" aria-current={session === open} onClick={() => setOpenId(session.id)}>
                    <code title={session.command}>{session.name ?? session.command}</code>
                    <small className={session.live ? "live" : undefined}>
                      {session.live ? "Live" : session.elsewhere ? "In another host" : "Ended"}
                    </small>
                    <small>{session.appId}</small>
                    <small>{time.format(session.createdAt)}</small>
                  </button>
                </li>
              ))}
            </ul>
            {open ? (
              <OpenSession key={open.id} terminal={terminal} session={open} />
            ) : (
              <p className="empty">Choose a session to see it. You can type into a live one.</p>
            )}
          </>
        )}
      </div>
    </section>
  );
}

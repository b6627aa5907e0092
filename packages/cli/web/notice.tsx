import type { ReactElement } from "react";

const NOTICES = {
  missing: ["This link has no token", "The dashboard gives out shells, so it opens only with the token in its link."],
  wrong: ["This link's token is not valid", "Each start makes a new token, so the link may be old, or cut short."],
  replaced: ["The server was restarted", "Your shells outlast it, but each start makes a new link."],
  unreachable: ["The server is not answering", "It may have been stopped."],
};

/** Explains why the dashboard cannot be shown, and what to do about it. */
export function Notice({ kind }: { kind: keyof typeof NOTICES }): ReactElement {
  const [title, cause] = NOTICES[kind];
  return (
    <main className="notice">
      <img src="icon.svg" alt="pstdio" width={32} height={32} />
      <h1>{title}</h1>
      <p role="alert">
        {cause} Open the whole link that <code>pstdio-term serve</code> prints, including the part after <code>#</code>.
      </p>
    </main>
  );
}

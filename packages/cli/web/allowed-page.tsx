import type { ApprovalsApi } from "@pstdio/sdk/terminal";
import { type ReactElement, useCallback, useEffect, useRef, useState } from "react";
import { Visible } from "./visible.tsx";

type Entries = Awaited<ReturnType<ApprovalsApi["allowed"]>>;

interface AllowedPageProps {
  approvals: ApprovalsApi;
  attempt(what: string, action: Promise<unknown>): void;
}

/** Lists the "always" answers, each with a button that takes it back. */
export function AllowedPage({ approvals, attempt }: AllowedPageProps): ReactElement {
  const [entries, setEntries] = useState<Entries>();
  const heading = useRef<HTMLHeadingElement>(null);
  const read = useCallback(
    () => attempt("The list could not be read", approvals.allowed().then(setEntries)),
    [approvals, attempt],
  );
  useEffect(() => {
    read();
    // Read it again when the prompts change, since an answer may have added to it.
    return approvals.onPending(read);
  }, [approvals, read]);

  function takeBack(appId: string, word: string): void {
    heading.current?.focus();
    attempt("It could not be taken back", approvals.revoke(appId, word).then(read));
  }

  return (
    <>
      <header className="bar">
        <div className="about">
          <h2 ref={heading} tabIndex={-1}>
            Always allowed
          </h2>
          <p>These programs run without asking. Take one back, and its app has to ask again.</p>
        </div>
      </header>
      <div className="table">
        {entries?.length === 0 && <p className="empty">Nothing is allowed for good.</p>}
        {!!entries?.length && (
          <table>
            <thead>
              <tr>
                <th>Program</th>
                <th>App</th>
                <th>Machine</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {entries.map(({ appId, device, word }) => (
                <tr key={JSON.stringify([appId, device, word])}>
                  <td>
                    <code>
                      <Visible text={word} />
                    </code>
                  </td>
                  <td>
                    <Visible text={appId} />
                  </td>
                  <td>
                    <Visible text={device} />
                  </td>
                  <td>
                    <button type="button" onClick={({ detail }) => detail < 2 && takeBack(appId, word)}>
                      Take back
                    </button>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </>
  );
}

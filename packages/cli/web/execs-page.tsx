import { messageOf } from "@pstdio/plumbing/errors";
import type { ExecRecord, TerminalApi } from "@pstdio/sdk/terminal";
import { outcomeText } from "@pstdio/terminal-rules/session";
import { type ReactElement, useEffect, useMemo, useState } from "react";
import { poll } from "./poll.ts";
import { goTo } from "./use-address.ts";
import { Visible } from "./visible.tsx";
import { When } from "./when.tsx";

/** How many more rows are shown at a time. */
const PAGE_ROWS = 200;

const hasFailed = ({ outcome, exitCode }: ExecRecord): boolean => outcome !== "started" && exitCode !== 0;

/** Lists the `exec` calls and the refused commands of one app or of all, newest first. */
export function ExecsPage({ terminal, app = "" }: { terminal: TerminalApi; app: string | undefined }): ReactElement {
  const [{ records, failure }, setLoaded] = useState<{ records?: ExecRecord[]; failure?: string }>({});
  const [search, setSearch] = useState("");
  const [count, setCount] = useState(PAGE_ROWS);
  useEffect(
    () =>
      poll(() =>
        terminal.execHistory().then(
          (records) => setLoaded({ records }),
          (error) => setLoaded((old) => ({ ...old, failure: messageOf(error) })),
        ),
      ),
    [terminal],
  );
  const apps = useMemo(() => [...new Set([app, ...(records ?? []).map(({ appId }) => appId)])].sort(), [records, app]);
  const matches = useMemo(() => {
    const wanted = search.toLowerCase();
    return [...(records ?? []).entries()]
      .filter(([, { appId, command }]) => appId === (app || appId) && command.toLowerCase().includes(wanted))
      .reverse();
  }, [records, app, search]);

  return (
    <>
      <header className="bar">
        <div className="about">
          <h2>Exec calls</h2>
          <p>What apps ran with no terminal, or were refused.</p>
        </div>
        <div className="actions">
          <input
            type="search"
            aria-label="Search commands"
            placeholder="Search commands"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <select aria-label="App" value={app} onChange={(event) => goTo({ page: "execs", app: event.target.value })}>
            <option value="">All apps</option>
            {apps.filter(Boolean).map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </div>
      </header>
      {failure && (
        <p role="alert" className="banner">
          The calls could not be read: {failure}
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <div className="table execs" tabIndex={0}>
        {records && matches.length === 0 && (
          <p className="empty">{records.length > 0 ? "No call matches." : "No app has called exec yet."}</p>
        )}
        {matches.length > 0 && (
          <table>
            <thead>
              <tr>
                <th>Command</th>
                <th>Outcome</th>
                <th>App</th>
                <th>Time</th>
              </tr>
            </thead>
            <tbody>
              {matches.slice(0, count).map(([number, record]) => (
                <tr key={number}>
                  <td>
                    <code>
                      <Visible text={record.command} isWhole />
                    </code>
                    {record.cwd && (
                      <small>
                        <Visible text={record.cwd} />
                      </small>
                    )}
                  </td>
                  <td className={hasFailed(record) ? "failed" : undefined}>{outcomeText(record)}</td>
                  <td>
                    <Visible text={record.appId} />
                  </td>
                  <td>
                    <When time={record.at} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {matches.length > count && (
          <button type="button" onClick={() => setCount(count + PAGE_ROWS)}>
            Show older calls
          </button>
        )}
      </div>
    </>
  );
}

import { messageOf } from "@pstdio/plumbing/errors";
import type { Actor, TerminalApi, TerminalHandle, TimelineEntry } from "@pstdio/sdk/terminal";
import { type KeyboardEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { TimelinePages } from "../src/timeline-pages.ts";
import { PastScreen } from "./past-screen.tsx";
import { poll } from "./poll.ts";
import { useLongList } from "./use-long-list.ts";
import { Visible } from "./visible.tsx";
import { When } from "./when.tsx";

/** Any app can claim that a person typed, but only the host can say that it was an operator. */
function Who({ by: { appId, person, operator } }: { by: Actor }): ReactElement {
  return (
    <span className="who">
      {person && (
        <>
          <strong>{operator ? "You" : "Person"}</strong> in{" "}
        </>
      )}
      <Visible text={appId} />
    </span>
  );
}

function What({ entry: { text } }: { entry: TimelineEntry }): ReactElement {
  if (!text) return <i>No text recorded</i>;
  return (
    <code>
      <Visible text={text} isWhole />
    </code>
  );
}

interface Loaded {
  handle?: TerminalHandle;
  entries: TimelineEntry[];
  isTruncated?: boolean;
  failure?: string;
}

/** A session's entries, kept up to date while it runs. */
function useTimeline(terminal: TerminalApi, id: string, isRunning: boolean): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({ entries: [] });
  useEffect(() => {
    let source: { handle: TerminalHandle; pages: TimelinePages } | undefined;
    async function read(signal: AbortSignal): Promise<void> {
      if (!source) {
        const handle = await terminal.reattachSession(id, { includeEnded: true });
        if (!handle) throw new Error("This session is no longer stored");
        source = { handle, pages: new TimelinePages(handle) };
      }
      const { handle, pages } = source;
      await pages.update(signal);
      setLoaded({ handle, entries: pages.entries, isTruncated: pages.isTruncated });
      if (!isRunning) stop();
    }
    const stop = poll((signal) =>
      read(signal).catch((error) => {
        if (!signal.aborted) setLoaded((old) => ({ ...old, failure: messageOf(error) }));
      }),
    );
    return stop;
  }, [terminal, id, isRunning]);
  return loaded;
}

interface TimelineProps {
  terminal: TerminalApi;
  id: string;
  isRunning: boolean;
}

/** Lists who did what to a session, beside the screen before and after the chosen entry. */
export function Timeline({ terminal, id, isRunning }: TimelineProps): ReactElement {
  const { handle, entries, isTruncated, failure } = useTimeline(terminal, id, isRunning);
  // Until the user chooses an entry, and again after End, the choice follows the newest.
  const [picked, setPicked] = useState<number>();
  const list = useRef<HTMLDivElement>(null);
  const { first, end, spacing, onScroll, reveal, rowFor } = useLongList(list, entries.length);
  const index = Math.min(picked ?? Infinity, entries.length - 1);
  const chosen = entries[index];
  const hasEntries = chosen !== undefined;

  useEffect(() => reveal(index), [index]);
  useEffect(() => list.current?.focus(), [hasEntries]);

  function onKey(event: KeyboardEvent): void {
    const key = { ArrowLeft: "ArrowUp", ArrowRight: "ArrowDown" }[event.key] ?? event.key;
    const to = rowFor({ ...event, key }, index);
    if (to === undefined) return;
    event.preventDefault();
    setPicked(key === "End" ? undefined : to);
  }

  return (
    <section className="timeline" aria-label="Timeline">
      {failure && (
        <p role="alert" className="banner">
          The timeline could not be read: {failure}
        </p>
      )}
      {isTruncated && <p className="note">Some entries are no longer stored.</p>}
      {handle && chosen ? (
        <div className="panes">
          <div
            ref={list}
            role="listbox"
            aria-label="Entries"
            aria-activedescendant={index >= first && index < end ? `entry-${index}` : undefined}
            tabIndex={0}
            onKeyDown={onKey}
            onScroll={onScroll}
          >
            <div role="none" style={spacing}>
              {entries.slice(first, end).map((entry, offset) => {
                const at = first + offset;
                return (
                  // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
                  <div
                    key={at}
                    id={`entry-${at}`}
                    role="option"
                    aria-selected={at === index}
                    aria-posinset={at + 1}
                    aria-setsize={entries.length}
                    data-active={at === index}
                    onClick={() => setPicked(at)}
                  >
                    <span>
                      <What entry={entry} />
                    </span>
                    <small className={entry.exitCode ? "failed" : undefined}>
                      {entry.exitCode === undefined ? entry.kind : `exit ${entry.exitCode}`}
                    </small>
                    <small>
                      <Who by={entry.by} />
                    </small>
                    <small>
                      <When time={entry.at} />
                    </small>
                  </div>
                );
              })}
            </div>
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
          <div className="moment" tabIndex={0}>
            <header>
              <What entry={chosen} />
              <small>
                <Who by={chosen.by} /> · {chosen.kind} · {(index + 1).toLocaleString()} of{" "}
                {entries.length.toLocaleString()}
              </small>
            </header>
            <PastScreen handle={handle} title="Before" at={chosen.seq} />
            <PastScreen handle={handle} title="After" at={chosen.endSeq ?? entries[index + 1]?.seq} />
          </div>
        </div>
      ) : (
        !failure && <p className="empty">{handle ? "No action has been recorded for this session." : "Loading…"}</p>
      )}
    </section>
  );
}

import { messageOf } from "@pstdio/plumbing/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { HistoryText, patternFor } from "./history-text.ts";
import { linkTo } from "./use-address.ts";

/** Marking more matches in one part would slow typing in the search field. The current match is always marked. */
const MAX_MARKS = 500;

/** The number of matches in each part, and the index of the current match among them all. */
interface Found {
  pattern: RegExp;
  counts: number[];
  total: number;
  current: number;
}

/** The part that holds the current match, and the index of the match within that part. */
function placeOf({ counts, current }: Found): { part: number; index: number } {
  let [part, index] = [0, current];
  while (index >= (counts[part] ?? Infinity)) index -= counts[part++] ?? 0;
  return { part, index };
}

function marked(text: string, pattern: RegExp, current: number): ReactNode[] {
  const nodes: ReactNode[] = [];
  let at = 0;
  for (const [number, { 0: match, index }] of [...text.matchAll(pattern)].entries()) {
    if (number >= MAX_MARKS && number !== current) continue;
    nodes.push(
      text.slice(at, index),
      <mark key={index} aria-current={number === current}>
        {match}
      </mark>,
    );
    at = index + match.length;
  }
  return [...nodes, text.slice(at)];
}

function download(name: string, parts: string[]): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface HistoryProps {
  terminal: TerminalApi;
  id: string;
}

/** Shows all that a session has printed as text, one part at a time. */
export function History({ terminal, id }: HistoryProps): ReactElement {
  const [history] = useState(() => new HistoryText());
  const [loaded, setLoaded] = useState<{ share: number; isDone?: true; failure?: string }>({ share: 0 });
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<Found>();
  const [part, setPart] = useState(0);
  const page = useRef<HTMLPreElement>(null);
  const { isDone, failure, share } = loaded;
  const last = Math.max(0, history.parts.length - 1);

  useEffect(() => {
    const loading = new AbortController();
    history
      .load(terminal, id, loading.signal, (share) => setLoaded({ share }))
      .then(
        () => setLoaded({ share: 1, isDone: true }),
        (error) => setLoaded({ share: 1, isDone: true, failure: messageOf(error) }),
      );
    return () => loading.abort();
  }, [history, terminal, id]);

  function show(matches: Found | undefined): void {
    setFound(matches);
    if (matches?.total) setPart(placeOf(matches).part);
  }

  // `isDone` is a dependency so that the search runs again once the whole history has been read.
  useEffect(() => {
    const counting = new AbortController();
    const pattern = patternFor(search);
    if (!search) return show(undefined);
    history.count(pattern, counting.signal).then(
      (counts) => {
        const total = counts.reduce((sum, count) => sum + count, 0);
        if (!counting.signal.aborted) show({ pattern, counts, total, current: total - 1 });
      },
      () => {},
    );
    return () => counting.abort();
  }, [history, search, isDone]);

  // Scroll whenever another match or another part is shown.
  useEffect(() => {
    const match = page.current?.querySelector("[aria-current=true]");
    if (match) match.scrollIntoView({ block: "center" });
    else page.current?.scrollTo(0, 0);
  }, [found, part]);

  function step(by: number): void {
    if (found?.total) show({ ...found, current: (found.current + by + found.total) % found.total });
  }
  const onKey = ({ key, shiftKey }: KeyboardEvent): unknown => key === "Enter" && step(shiftKey ? 1 : -1);
  const text = history.parts[part] ?? "";
  const place = found && placeOf(found);
  const count =
    found &&
    (found.total ? `${(found.current + 1).toLocaleString()} of ${found.total.toLocaleString()}` : "No matches");
  const turn = (label: string, symbol: string, to: number): ReactElement => (
    <button type="button" aria-label={label} title={label} aria-disabled={to === part} onClick={() => setPart(to)}>
      {symbol}
    </button>
  );

  return (
    <section className="history" aria-label="History">
      <div className="tools">
        <input
          type="search"
          // biome-ignore lint/a11y/noAutofocus: searching is what this page is opened for
          autoFocus
          aria-label="Search the history"
          placeholder="Search the history"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          onKeyDown={onKey}
        />
        <button type="button" aria-label="Previous match" title="Previous match" onClick={() => step(-1)}>
          ↑
        </button>
        <button type="button" aria-label="Next match" title="Next match" onClick={() => step(1)}>
          ↓
        </button>
        <output>{[count, !isDone && `Reading, ${Math.floor(100 * share)}%`].filter(Boolean).join(" · ")}</output>
        {last > 0 && (
          <span className="pager">
            {turn("First part", "«", 0)}
            {turn("Earlier part", "‹", Math.max(0, part - 1))}
            Part {part + 1} of {last + 1}
            {turn("Later part", "›", Math.min(last, part + 1))}
            {turn("Last part", "»", last)}
          </span>
        )}
        <button type="button" disabled={!isDone} onClick={() => download(id, history.parts)}>
          Download
        </button>
      </div>
      {failure && (
        <p role="alert" className="banner">
          Not all of it could be read: {failure}
        </p>
      )}
      {isDone && !failure && !text && (
        <p className="empty">
          It has printed no text. What full-screen programs draw is in{" "}
          <a href={linkTo({ session: id, page: "timeline" })}>the timeline</a>.
        </p>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard */}
      <pre ref={page} tabIndex={0}>
        {found?.total ? marked(text, found.pattern, place?.part === part ? place.index : -1) : text}
      </pre>
    </section>
  );
}

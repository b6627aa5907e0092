import { messageOf } from "@pstdio/plumbing/errors";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { literalPattern } from "@pstdio/terminal-rules/screen";
import {
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type UIEvent,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { HistoryText } from "./history-text.ts";
import { poll } from "./poll.ts";
import type { Row } from "./rows.ts";
import { linkTo } from "./use-address.ts";

/** Marking more matches in one part would slow typing in the search field. The current match is always marked. */
const MAX_MARKS = 500;
/** A session with no name goes by its command, which can be far too long for a file's name. */
const MAX_NAME_CHARS = 60;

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

function download(label: string, parts: string[]): void {
  const name =
    label
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-")
      .slice(0, MAX_NAME_CHARS) ?? "history";
  const href = URL.createObjectURL(new Blob(parts, { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface HistoryProps {
  terminal: TerminalApi;
  row: Row;
}

/** Shows all that a session has printed as text, one part at a time. It follows a session that is running. */
export function History({ terminal, row: { session, label } }: HistoryProps): ReactElement {
  const { id, live } = session;
  const [history] = useState(() => new HistoryText(terminal, id));
  const [loaded, setLoaded] = useState<{ share: number; isDone?: true; failure?: string }>({ share: 0 });
  const [parts, setParts] = useState(history.parts);
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<Found>();
  /** The part that is shown. At `"end"`, the page stays at the newest text. */
  const [chosen, setPart] = useState<number | "end">(live ? "end" : 0);
  const page = useRef<HTMLPreElement>(null);
  const { isDone, failure, share } = loaded;
  const last = Math.max(0, parts.length - 1);
  const part = chosen === "end" ? last : Math.min(chosen, last);

  async function update(signal: AbortSignal): Promise<void> {
    function onProgress(share: number): void {
      setLoaded((loaded) => (loaded.isDone ? loaded : { share }));
      setParts(history.parts);
    }
    const failure = await history.update(signal, onProgress).then(() => undefined, messageOf);
    if (signal.aborted) return;
    setLoaded({ share: 1, isDone: true, failure });
    setParts(history.parts);
  }

  useEffect(() => {
    if (live) return poll(update);
    const loading = new AbortController();
    void update(loading.signal);
    return () => loading.abort();
  }, [live]);

  function show(matches: Found | undefined): void {
    setFound(matches);
    if (matches?.total) setPart(placeOf(matches).part);
  }

  // New text is searched too. It leaves the person at the match that they were reading.
  const searched = useRef("");
  useEffect(() => {
    const counting = new AbortController();
    const pattern = new RegExp(literalPattern(search), "gi");
    if (!search) return show(undefined);
    history.count(pattern, counting.signal).then(
      (counts) => {
        if (counting.signal.aborted) return;
        const total = counts.reduce((sum, count) => sum + count, 0);
        if (searched.current === search && found?.total)
          setFound((found) => ({ pattern, counts, total, current: Math.min(found?.current ?? 0, total - 1) }));
        else show({ pattern, counts, total, current: total - 1 });
        searched.current = isDone ? search : "";
      },
      () => {},
    );
    return () => counting.abort();
  }, [history, search, isDone, isDone && parts]);

  // Scroll whenever another match is shown, and keep up with new text at the end.
  useLayoutEffect(() => {
    page.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "center" });
  }, [found?.pattern.source, found?.current]);
  useLayoutEffect(() => {
    if (chosen === "end") page.current?.scrollTo(0, page.current.scrollHeight);
  }, [chosen, parts]);

  function onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent): void {
    const isAtEnd = part === last && scrollHeight - scrollTop - clientHeight < 2;
    setPart(isAtEnd && !found?.total ? "end" : part);
  }

  function turnTo(to: number): void {
    setPart(to);
    page.current?.scrollTo(0, 0);
  }

  async function save(): Promise<void> {
    await update(new AbortController().signal);
    download(label, history.parts);
  }

  function step(by: number): void {
    if (found?.total) show({ ...found, current: (found.current + by + found.total) % found.total });
  }
  const onKey = ({ key, shiftKey }: KeyboardEvent): unknown => key === "Enter" && step(shiftKey ? 1 : -1);
  const text = parts[part] ?? "";
  const place = found && placeOf(found);
  const count =
    found &&
    (found.total ? `${(found.current + 1).toLocaleString()} of ${found.total.toLocaleString()}` : "No matches");
  const turn = (label: string, symbol: string, to: number): ReactElement => (
    <button type="button" aria-label={label} title={label} aria-disabled={to === part} onClick={() => turnTo(to)}>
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
        <button type="button" disabled={!isDone} onClick={save}>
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
      <pre ref={page} tabIndex={0} onScroll={onScroll}>
        {found?.total ? marked(text, found.pattern, place?.part === part ? place.index : -1) : text}
      </pre>
    </section>
  );
}

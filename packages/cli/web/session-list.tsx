import { type KeyboardEvent, type ReactElement, type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { FILTERS, type Filter, matching, type Row } from "./rows.ts";
import { useLongList } from "./use-long-list.ts";
import { Visible } from "./visible.tsx";

const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const whenOf = (time: number): string => (day.format(time) === day.format() ? clock : day).format(time);

interface SessionListProps {
  rows: Row[] | undefined;
  openId: string | undefined;
  list: RefObject<HTMLDivElement | null>;
  onChoose(id: string): void;
}

/** The sessions, with a search and filters above them. */
export function SessionList({ rows, openId, list, onChoose }: SessionListProps): ReactElement {
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState<Filter>("All");
  const [walkedId, setWalkedId] = useState<string>();
  const shown = useMemo(() => matching(rows ?? [], filter, search), [rows, filter, search]);
  const active = Math.max(
    0,
    shown.findIndex(({ session }) => session.id === (walkedId ?? (search.trim() ? undefined : openId))),
  );
  const activeId = shown[active]?.session.id;
  const { first, end, spacing, onScroll, reveal, rowFor } = useLongList(list, shown.length);
  const inSight = shown.slice(first, end);
  const needing = rows?.filter(FILTERS["Needs you"]).length ?? 0;

  // A new search starts from the top.
  useEffect(() => void list.current?.scrollTo(0, 0), [search, filter]);
  // Scroll to a session when it is opened, as after a reload. The first states reorder the rows once more.
  const openAt = search ? -1 : shown.findIndex(({ session }) => session.id === openId);
  const isSettled = rows?.every(({ session, isJudged }) => isJudged || !session.live);
  const hasSettled = useRef(false);
  hasSettled.current ||= isSettled === true;
  useEffect(() => void (openAt >= 0 && reveal(openAt)), [openId, openAt >= 0, hasSettled.current]);

  function walkTo(index: number): void {
    setWalkedId(shown[index]?.session.id);
    reveal(index);
  }

  function choose(id: string | undefined): void {
    setWalkedId(undefined);
    if (id) onChoose(id);
  }

  function onListKey(event: KeyboardEvent): void {
    const to = rowFor(event, active);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (to !== undefined) walkTo(to);
    else if (event.key === "Enter" || event.key === " ") choose(activeId);
    else return;
    event.preventDefault();
  }

  function onSearchKey(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") list.current?.focus();
    else if (event.key === "Enter") choose(activeId);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <input
        type="search"
        aria-label="Search sessions"
        placeholder="Search sessions"
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setWalkedId(undefined);
        }}
        onKeyDown={onSearchKey}
      />
      <fieldset className="switch" aria-label="Show">
        {(Object.keys(FILTERS) as Filter[]).map((name) => (
          <button key={name} type="button" aria-pressed={name === filter} onClick={() => setFilter(name)}>
            {name}
            {name === "Needs you" && needing > 0 && <b>{needing}</b>}
          </button>
        ))}
      </fieldset>
      {shown.length === 0 && (
        <p className="empty">{rows ? (rows.length > 0 ? "No session matches." : "No sessions yet.") : "Loading…"}</p>
      )}
      <div
        ref={list}
        role="listbox"
        aria-label="Sessions"
        aria-activedescendant={inSight.includes(shown[active] as Row) ? `row-${activeId}` : undefined}
        tabIndex={0}
        hidden={shown.length === 0}
        onKeyDown={onListKey}
        onScroll={onScroll}
      >
        <div role="none" style={spacing}>
          {inSight.map(({ session, label, detail, owner, kind, state }, at) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
            <div
              key={session.id}
              id={`row-${session.id}`}
              role="option"
              aria-selected={session.id === openId}
              aria-posinset={first + at + 1}
              aria-setsize={shown.length}
              data-active={session.id === activeId}
              onClick={() => choose(session.id)}
            >
              <div className="line">
                <span>
                  <strong>
                    <Visible text={label} />
                  </strong>{" "}
                  <small>
                    <Visible text={detail} />
                  </small>
                </span>
                <span className={`state ${kind}`}>{state}</span>
              </div>
              <div className="line">
                <small className="folder">
                  <Visible text={session.cwd ?? ""} />
                </small>
                <small className="owner">
                  <Visible text={owner} />
                </small>
                <small>· {whenOf(session.createdAt)}</small>
              </div>
            </div>
          ))}
        </div>
      </div>
    </>
  );
}

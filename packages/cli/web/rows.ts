import type { SessionInfo, SessionState } from "@pstdio/sdk/terminal";
import { DASHBOARD_APP, EXAMPLE_APP } from "../src/dashboard/frame-tokens.ts";

/** The list shows lower ranks first. */
const RANKS = { "needs-you": 0, working: 1, idle: 1, waiting: 1, elsewhere: 1, failed: 2, ended: 2 };
const OWNERS: Record<string, string> = { [DASHBOARD_APP]: "you", [EXAMPLE_APP]: "example extension" };

export const FILTERS = {
  All: () => true,
  "Needs you": ({ kind }: Row) => kind === "needs-you",
  Running: ({ kind }: Row) => RANKS[kind] < RANKS.ended,
  Ended: ({ kind }: Row) => RANKS[kind] === RANKS.ended,
};
export type Filter = keyof typeof FILTERS;

/** A session as the list shows it. */
export interface Row {
  session: SessionInfo;
  label: string;
  /** A second label: the job in a shell, the command behind a name, or else the start of the id. */
  detail: string;
  owner: string;
  kind: keyof typeof RANKS;
  state: string;
  /** The message in the program's latest status report. */
  message: string | undefined;
  notification: SessionState["notification"];
  /** Whether the host has said what the program is doing. */
  isJudged: boolean;
  /** The text that a search looks through, in lower case. */
  words: string;
}

export const isOwnShell = ({ appId }: SessionInfo): boolean => appId === DASHBOARD_APP;

function standing(
  { live, elsewhere, killed, exit }: SessionInfo,
  now: SessionState | undefined,
): [Row["kind"], string] {
  if (elsewhere) return ["elsewhere", "In another host"];
  if (live) {
    if (now?.waitsAt === "question" || now?.status?.state === "blocked") return ["needs-you", "Needs you"];
    if (now?.waiting === true) return now.waitsAt === "prompt" ? ["idle", "Idle"] : ["waiting", "Waiting"];
    return ["working", now?.waiting === false ? "Working" : "Running"];
  }
  if (killed) return ["ended", "Killed"];
  if (exit?.signal) return exit.signal === "SIGHUP" ? ["ended", "Closed"] : ["failed", exit.signal];
  return exit?.code ? ["failed", `Exit ${exit.code}`] : ["ended", exit?.code === 0 ? "Done" : "Ended"];
}

export function rowOf(session: SessionInfo, now: SessionState | undefined): Row {
  const { id, name, command, cwd, appId } = session;
  const [kind, state] = standing(session, now);
  const owner = Object.hasOwn(OWNERS, appId) ? (OWNERS[appId] as string) : appId;
  const job = isOwnShell(session) && (now?.foregroundProcess ?? command.split("/").at(-1));
  const detail = job || (name ? command : id.slice(0, 4));
  const words = [name, command, detail, cwd, owner, state].join("\n").toLowerCase();
  const said = { message: now?.status?.message, notification: now?.notification, isJudged: now !== undefined };
  return { session, label: name ?? command, detail, owner, kind, state, ...said, words };
}

/**
 * Puts the sessions that need a person first, and ended ones last. The sort is stable, so each group stays newest
 * first.
 */
export function inOrder(rows: Row[]): Row[] {
  return rows.toSorted((one, other) => RANKS[one.kind] - RANKS[other.kind]);
}

/** Ids are not shown in full, so only a start of this length finds one. A shorter word would match by chance. */
const MIN_ID_CHARS = 4;

/** The rows that have every word of `search`, with those whose label fits it best first. */
export function matching(rows: Row[], filter: Filter, search: string): Row[] {
  const wanted = search.toLowerCase().match(/\S+/g) ?? [];
  const phrase = wanted.join(" ");
  const has = ({ words, session }: Row, word: string): boolean =>
    words.includes(word) || (word.length >= MIN_ID_CHARS && session.id.startsWith(word));
  function fit(row: Row): number {
    const label = row.label.toLowerCase();
    const labelWords = label.split(/[^\p{L}\p{N}]+/u);
    const fromWorstToBest = [
      wanted.every((word) => label.includes(word)),
      label.includes(phrase),
      wanted.every((word) => labelWords.includes(word)),
      label === phrase,
    ];
    return fromWorstToBest.lastIndexOf(true);
  }
  const found = rows.filter((row) => FILTERS[filter](row) && wanted.every((word) => has(row, word)));
  return phrase ? found.sort((one, other) => fit(other) - fit(one)) : found;
}

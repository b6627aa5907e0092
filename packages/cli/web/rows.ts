import type { SessionInfo, SessionState } from "@pstdio/sdk/terminal";
import { DASHBOARD_APP, EXAMPLE_APP } from "../src/dashboard/frame-tokens.ts";

/** The list shows lower ranks first. */
const RANKS = { "needs-you": 0, working: 1, idle: 1, elsewhere: 1, failed: 2, ended: 2 };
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
  /** The text that a search looks through, in lower case. */
  words: string;
}

export const isOwnShell = ({ appId }: SessionInfo): boolean => appId === DASHBOARD_APP;

function standing({ live, elsewhere, exit }: SessionInfo, now: SessionState | undefined): [Row["kind"], string] {
  if (elsewhere) return ["elsewhere", "In another host"];
  if (live && (now?.wants === "choice" || now?.wants === "secret" || now?.status?.state === "blocked")) {
    return ["needs-you", "Needs you"];
  }
  if (live)
    return now?.waiting === true ? ["idle", "Idle"] : ["working", now?.waiting === false ? "Working" : "Running"];
  if (exit?.signal) return exit.signal === "SIGHUP" ? ["ended", "Closed"] : ["failed", exit.signal];
  return exit?.code ? ["failed", `Exit ${exit.code}`] : ["ended", exit?.code === 0 ? "Done" : "Ended"];
}

export function rowOf(session: SessionInfo, now: SessionState | undefined): Row {
  const { id, name, command, cwd, appId } = session;
  const [kind, state] = standing(session, now);
  const owner = Object.hasOwn(OWNERS, appId) ? (OWNERS[appId] as string) : appId;
  const job = isOwnShell(session) && (now?.foregroundProcess ?? command.split("/").at(-1));
  const detail = job || (name ? command : id.slice(0, 4));
  const words = [name, command, detail, cwd, owner, state, id].join("\n").toLowerCase();
  return { session, label: name ?? command, detail, owner, kind, state, message: now?.status?.message, words };
}

/**
 * Puts the sessions that need a person first, and ended ones last. The sort is stable, so each group stays newest
 * first.
 */
export function inOrder(rows: Row[]): Row[] {
  return rows.toSorted((one, other) => RANKS[one.kind] - RANKS[other.kind]);
}

export function matching(rows: Row[], filter: Filter, search: string): Row[] {
  const wanted = search.toLowerCase().split(/\s+/);
  return rows.filter((row) => FILTERS[filter](row) && wanted.every((word) => row.words.includes(word)));
}

// Works out which session, or which place on a screen, the arguments of a command or a tool refer to.
import type { SessionInfo } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** A shorter word, such as `db`, is too likely to be the start of some id by chance. */
const MIN_ACTING_PREFIX = 4;

/** How a word is matched to a session. */
export interface Lookup {
  /** A name also fits the ended sessions that had it before its present holder. */
  everyHolder?: boolean;
  /** The command only reads the session, so it does no harm if a very short start of an id fits by chance. */
  onlyReads?: boolean;
}

/** The sessions that `given` could mean, as a name or as the start of an id. A whole id means only that session. */
function sessionsMeant(sessions: SessionInfo[], given: string, { everyHolder }: Lookup = {}): SessionInfo[] {
  const exact = sessions.find(({ id }) => id === given);
  if (exact) return [exact];
  const named = sessions.filter(({ name }) => name === given);
  // A name passes to a session that takes it after the last holder has ended, so that a script can use it again.
  const hasPassedOn = (session: SessionInfo): boolean =>
    !stateOf(session) && named.some((other) => other !== session && other.createdAt > session.lastActiveAt);
  const holders = new Set(everyHolder ? named : named.filter((session) => !hasPassedOn(session)));
  return sessions.filter((session) => holders.has(session) || session.id.startsWith(given));
}

/** The id of the one session that `given` means, if any. If it could mean several, it throws `invalid`. */
export function idMeant(sessions: SessionInfo[], given: string | undefined, lookup?: Lookup): string | undefined {
  // An unset variable in a script must not stand for the only session.
  if (!given) throw new RpcError("invalid", "the session's id is empty");
  const meant = sessionsMeant(sessions, given, lookup);
  const isByChance = given.length < MIN_ACTING_PREFIX && !meant.some(({ id, name }) => given === id || given === name);
  if (meant.length > 0 && isByChance && !lookup?.onlyReads) {
    const advice = `to act on a session by its id, give at least ${MIN_ACTING_PREFIX} characters`;
    const message = `there is no session named ${JSON.stringify(given)}; ${advice}`;
    throw new RpcError("closed", message, undefined, "unknown-session");
  }
  if (meant.length > 1) {
    const problem = meant.every(({ name }) => name === given) ? "is a name that is shared by" : "could be any of";
    const ids = meant.map(({ id }) => id).join(", ");
    throw new RpcError("invalid", `${JSON.stringify(given)} ${problem} ${ids}, so it is ambiguous. Give a whole id.`);
  }
  return meant[0]?.id;
}

/** The word for a session whose program has not ended. */
export function stateOf({ live, elsewhere }: SessionInfo): "running" | "elsewhere" | undefined {
  return live ? "running" : elsewhere ? "elsewhere" : undefined;
}

/** What to click: a text, or a cell. It is `undefined` when both are given, or neither, or only one of `x` and `y`. */
export function clickTarget(text?: string, x?: number, y?: number): string | { x: number; y: number } | undefined {
  if (x === undefined && y === undefined) return text;
  return x === undefined || y === undefined || text ? undefined : { x, y };
}

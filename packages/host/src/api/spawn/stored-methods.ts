import { type HostMethod, type ParamsOf, type ResultOf, type SessionInfo, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { type CallContext, isRpcError } from "@pstdio/rpc";
import type { Clock } from "../../clock.ts";
import type { Registry } from "../../driver/registry.ts";
import { excerptOf, PAGE } from "../../history/excerpts.ts";
import type { StoredSession } from "../../history/store.ts";
import { maySee } from "../../keeper/access.ts";
import type { Gate } from "../gate.ts";
import type { GuestSessions } from "./session-methods.ts";

/** The text in one page of a list, which must fit in a message however it is encoded. */
const LIST_PAGE_CHARS = 512 * 1024;

type StoredMethod = HostMethod & ("terminal.describe" | "terminal.history" | "terminal.remove");

/** Serves the methods that list, read and remove a guest's sessions, live or not. */
export function serveStored(gate: Gate, parts: GuestSessions & { registry: Registry; clock: Clock }): void {
  const { access, keeper, finder, registry, clock } = parts;
  const { store } = registry;
  const isElsewhere = ({ id, isHeld }: StoredSession): boolean => isHeld && !registry.find(id);

  function infoOf({ id, command, cwd, appId, createdAt, lastActiveAt, exit }: StoredSession): SessionInfo {
    const driven = registry.find(id);
    const live = driven !== undefined && !driven.hasEnded && finder.reaches(driven);
    return { id, command, cwd, appId, createdAt, lastActiveAt, live, ...(exit && { exit }) };
  }

  /** The keeper's answer, or `undefined` if there is no keeper or it has just gone. */
  async function askKeeper<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
  ): Promise<ResultOf<Method> | undefined> {
    const peer = await keeper.connect();
    return (
      peer &&
      keeper.forward(peer, method, params).catch((error) => {
        if (peer.signal.aborted && isRpcError(error, "closed")) return undefined;
        throw error;
      })
    );
  }

  async function newestFirst(): Promise<SessionInfo[]> {
    const stored = (await store.list()).filter((each) => maySee(access, each));
    // Reversed first, so that of two made in one millisecond the later comes first.
    stored.reverse().sort((a, b) => b.createdAt - a.createdAt);
    const asksKeeper = keeper.isOnDevice && stored.some(isElsewhere);
    const kept = new Set(asksKeeper ? await askKeeper("terminal.live", {}) : []);
    return stored.map((each) => ({ ...infoOf(each), ...(kept.has(each.id) && { live: true }) }));
  }

  /** The list that the guest is part way through, so that the store is read once however many pages there are. */
  let paging: { all: SessionInfo[]; skip: number; hold: AbortSignal; cancelExpiry(): void } | undefined;
  gate.serve("terminal.list", { check: access.hold }, async ({ skip = 0 }) => {
    const all = paging?.skip === skip && !paging.hold.aborted ? paging.all : await newestFirst();
    let end = skip;
    for (let chars = 0; end < all.length && chars <= LIST_PAGE_CHARS; end++) chars += JSON.stringify(all[end]).length;
    const [hold, more] = [access.hold(), end < all.length];
    paging?.cancelExpiry();
    const forget = (): void => (paging = undefined);
    paging = more ? { all, skip: end, hold, cancelExpiry: clock.after(STALL_TIMEOUT_MS, forget) } : undefined;
    return { sessions: all.slice(skip, end), more };
  });

  gate.serve("terminal.live", { check: access.hold }, () =>
    registry
      .live()
      .filter((driven) => finder.reaches(driven))
      .map(({ session }) => session.id),
  );

  /** Another app's session is answered like an unknown one. The keeper answers for its own, which it may not have stored yet. */
  function serve<Method extends StoredMethod>(
    method: Method,
    handler: (stored: StoredSession, params: ParamsOf<Method>, context: CallContext) => Promise<ResultOf<Method>>,
  ): void {
    gate.serve(
      method,
      { check: access.hold, neverBusy: () => method === "terminal.remove" },
      async (params, context) => {
        const stored = await store.find(params.id);
        access.hold();
        if (!stored || !maySee(access, stored)) return null as ResultOf<Method>;
        const answer = isElsewhere(stored) && keeper.isOnDevice ? await askKeeper(method, params) : undefined;
        return answer === undefined ? handler(stored, params, context) : answer;
      },
    );
  }

  serve("terminal.describe", async (stored) => ({ ...infoOf(stored), end: stored.end }));
  let lastRead: Promise<unknown> = Promise.resolve();
  serve("terminal.history", async ({ id }, { since, withTimes }, { signal }) => {
    // One page at a time for each guest, or a burst of calls would hold gigabytes at once.
    const read = lastRead.then(() => {
      signal.throwIfAborted();
      return store.read(id, since, PAGE);
    });
    lastRead = read.then(
      () => {},
      () => {},
    );
    const page = await read;
    const { start, bytes } = excerptOf(page);
    const entries = withTimes
      ? page.entries.map((entry) =>
          "bytes" in entry ? [entry.time, entry.bytes.length] : [entry.time, entry.cols, entry.rows],
        )
      : undefined;
    return { start, data: bytes, entries };
  });
  serve("terminal.remove", ({ id }) => registry.remove(id).then(() => null));
}

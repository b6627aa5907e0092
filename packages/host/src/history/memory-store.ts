import { MAX_STORED_SESSIONS, MEMORY_APP_HISTORY_BYTES, MEMORY_HISTORY_BYTES } from "@pstdio/contract";
import { Handlers } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { Tail } from "./excerpts.ts";
import { memoryExecs, NumberedLog, timelinePage } from "./memory-logs.ts";
import type {
  History,
  HistoryCaps,
  HistoryEntry,
  HistoryPage,
  LastScreen,
  SessionFacts,
  Store,
  StoredSession,
} from "./store.ts";
import { execCapOf, type NumberedEntry, timelineCapOf } from "./store.ts";

/** Pieces of output that arrive within this long of each other share one timestamp. */
const TIME_GRAIN_MS = 10;
/** Beyond this many moments in one history, every other one is forgotten. */
const MAX_MOMENTS = 16_384;

interface Kept {
  session: StoredSession;
  output: Tail;
  timeline: NumberedLog<NumberedEntry>;
  lastScreen?: LastScreen | undefined;
  /** Each moment gives the time and the terminal's size for the output from its offset on. */
  moments: { at: number; time: number; cols: number; rows: number }[];
}

/** A store that lasts as long as its process. */
export function memoryStore(caps: HistoryCaps): Store {
  const { historyBytes = MEMORY_HISTORY_BYTES, appHistoryBytes = MEMORY_APP_HISTORY_BYTES } = caps;
  const all = new Map<string, Kept>();
  const apps = new Map<string, { bytes: number; ended: Set<Kept> }>();

  const drops = new Handlers<[string]>();

  function appOf(appId: string): { bytes: number; ended: Set<Kept> } {
    const app = apps.get(appId) ?? { bytes: 0, ended: new Set() };
    apps.set(appId, app);
    return app;
  }

  function forget(kept: Kept): void {
    const app = apps.get(kept.session.appId);
    if (app?.ended.delete(kept)) app.bytes -= kept.output.length + kept.timeline.bytes;
    all.delete(kept.session.id);
    drops.emit(kept.session.id);
  }

  function create(facts: SessionFacts): History {
    const { createdAt, appId, cols, rows } = facts;
    const session: StoredSession = { ...facts, lastActiveAt: createdAt, end: 0, isHeld: true };
    let latest = { at: 0, time: createdAt, cols, rows };
    const timeline = new NumberedLog<NumberedEntry>(timelineCapOf(Math.min(historyBytes, appHistoryBytes)));
    const kept: Kept = { session, output: new Tail(), timeline, moments: [latest] };
    const app = appOf(appId);
    all.set(facts.id, kept);

    const note = (change: Partial<typeof latest>): void => {
      latest = { ...latest, ...change, at: session.end };
      if (kept.moments.length >= MAX_MOMENTS) kept.moments = thinned(kept.moments);
      kept.moments.push(latest);
    };
    const makeRoom = (bytes: number): void => {
      for (const oldest of app.ended) {
        if (app.bytes + bytes <= appHistoryBytes && app.ended.size < MAX_STORED_SESSIONS) break;
        forget(oldest);
      }
    };
    makeRoom(0);

    return {
      append(bytes, time) {
        if (time - latest.time >= TIME_GRAIN_MS) note({ time });
        const before = kept.output.length;
        makeRoom(Math.min(bytes.length, historyBytes - before));
        kept.output.append(
          bytes,
          Math.min(historyBytes - timeline.bytes, Math.max(0, before + appHistoryBytes - app.bytes)),
        );
        app.bytes += kept.output.length - before;
        session.end += bytes.length;
        session.lastActiveAt = time;
        return undefined;
      },
      resized: (cols, rows, time) => note({ cols, rows, time }),
      record(entry) {
        if (!session.isHeld) return;
        const before = timeline.bytes;
        timeline.set(entry.number, entry);
        app.bytes += timeline.bytes - before;
        if (app.bytes > appHistoryBytes) makeRoom(0);
      },
      async close(exit, time, { wasKilled, lastScreen } = {}) {
        if (lastScreen && lastScreen.snapshot.length <= kept.output.length / 4) kept.lastScreen = lastScreen;
        Object.assign(session, { exit, lastActiveAt: time, isHeld: false }, wasKilled && { killed: true });
        app.ended.add(kept);
      },
    };
  }

  return {
    create,
    list: async () => [...all.values()].map(({ session }) => ({ ...session })),
    async find(id) {
      const kept = all.get(id);
      return kept && { ...kept.session };
    },
    async read(id, since, { maxBytes, maxEntries }) {
      const kept = all.get(id);
      return kept ? pageOf(kept, since, maxBytes, maxEntries) : { start: since, entries: [] };
    },
    timeline: async (id, since) => timelinePage(all.get(id)?.timeline, since),
    execs: memoryExecs(execCapOf(appHistoryBytes), (appId, bytes) => {
      appOf(appId).bytes += bytes;
    }),
    lastScreen: async (id) => all.get(id)?.lastScreen,
    noteClear(id, offset) {
      const kept = all.get(id);
      if (kept) kept.session.clearedAt = offset;
    },
    watch: (onChange) => drops.add(onChange),
    async remove(id) {
      const kept = all.get(id);
      if (kept?.session.isHeld)
        throw new RpcError("busy", "Another running host holds this session", undefined, "elsewhere");
      if (kept) forget(kept);
    },
  };
}

/** Forgets every other moment. It spares resizes, on which past screens depend, unless there is little else. */
function thinned(moments: Kept["moments"]): Kept["moments"] {
  const isResize = (index: number): boolean =>
    moments[index]?.cols !== moments[index - 1]?.cols || moments[index]?.rows !== moments[index - 1]?.rows;
  const spared = moments.filter((_, index) => index % 2 === 0 || isResize(index));
  return spared.length < 0.9 * moments.length ? spared : moments.filter((_, index) => index % 2 === 0);
}

function pageOf({ output, moments }: Kept, since: number, maxBytes: number, maxEntries: number): HistoryPage {
  const { start, bytes } = output.read(since, maxBytes);
  const entries: HistoryEntry[] = [];
  let size = "";
  let index = moments.findLastIndex(({ at }) => at <= start);
  for (let moment = moments[index]; moment && entries.length + 2 <= maxEntries; moment = moments[++index]) {
    const { at, time, cols, rows } = moment;
    if (at > start && at >= start + bytes.length) break;
    if (size !== `${cols}x${rows}`) entries.push({ time, cols, rows });
    size = `${cols}x${rows}`;
    const piece = bytes.subarray(Math.max(0, at - start), (moments[index + 1]?.at ?? Infinity) - start);
    if (piece.length > 0) entries.push({ time, bytes: piece });
  }
  return { start, entries };
}

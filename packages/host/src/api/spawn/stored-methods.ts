import { type HostMethod, type ParamsOf, type ResultOf, type SessionInfo, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { childController, onAbort, oneAtATime, unlessAborted } from "@pstdio/plumbing/async";
import type { CallContext } from "@pstdio/rpc";
import type { Clock } from "../../clock.ts";
import { excerptOf, PAGE } from "../../history/excerpts.ts";
import type { StoredSession } from "../../history/store.ts";
import { maySee } from "../../keeper/access.ts";
import type { FarLink } from "../../keeper/far/far-link.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Gate } from "../gate.ts";
import { requireConsoleFor } from "./device-shells.ts";
import { pageEnd, serveListChanges } from "./list-watch.ts";
import type { GuestSessions } from "./session-methods.ts";

type StoredMethod = HostMethod & ("terminal.history" | "terminal.timeline" | "terminal.remove");
type Described = NonNullable<ResultOf<"terminal.describe">>;

/** Serves the methods that list, read and remove a guest's sessions, live or not. */
export function serveStored(gate: Gate, parts: GuestSessions & { registry: Registry; clock: Clock }): void {
  const { access, keeper, far, finder, registry, clock } = parts;
  const { store } = registry;
  function infoOf({
    id,
    name,
    command,
    cwd,
    appId,
    createdAt,
    lastActiveAt,
    exit,
    killed,
    isHeld,
    isTemporary,
  }: StoredSession): SessionInfo {
    const driven = registry.find(id);
    const isRunning = driven ? !driven.hasEnded : isHeld;
    const live = isRunning && driven !== undefined && finder.reaches(driven);
    return {
      id,
      ...(name !== undefined && { name }),
      command,
      cwd,
      appId,
      createdAt,
      lastActiveAt,
      live,
      ...(isRunning && !live && { elsewhere: true }),
      ...(isTemporary && { inMemory: true }),
      ...(killed && { killed }),
      ...(exit && { exit }),
    };
  }

  /** Finds a session in the keeper or in the store, or else leaves it to the device. Another app's is unknown. */
  async function locate(id: string): Promise<{ kept?: Described; stored?: StoredSession; device?: FarLink }> {
    const stored = await store.find(id);
    if (stored && !maySee(access, stored)) return {};
    if (stored?.exit || registry.find(id)) return { stored };
    // Ask the keeper even if the store has nothing, since the disk may have been full or the files deleted.
    const kept = await keeper.ask("terminal.describe", { id });
    if (!kept && !stored) return { device: far() };
    // Read the store again, because the keeper may have ended the session and exited in the meantime.
    return kept ? { kept } : { stored: stored?.isHeld ? await store.find(id) : stored };
  }

  function describeNear({ kept, stored }: { kept?: Described; stored?: StoredSession }): Described | null {
    return kept ?? (stored ? { ...infoOf(stored), end: stored.end } : null);
  }

  /** Describes a session that this machine has, or had. The device is not asked, since it may be out of reach. */
  async function listed(id: string): Promise<SessionInfo | null> {
    const described = describeNear(await locate(id));
    if (!described) return null;
    const { end, ...info } = described;
    return info;
  }

  /** Updates a list that was read from the store with the sessions that the keeper runs or has in memory. */
  async function addKept(all: Map<string, SessionInfo>): Promise<void> {
    const ids = await keeper.ask("terminal.live", {});
    if (!ids) return;
    const running = new Set(ids);
    const unsure = [...running].filter((id) => !all.has(id));
    for (const { elsewhere, ...info } of all.values()) {
      if (running.has(info.id) && !info.exit) all.set(info.id, { ...info, live: true });
      else if (elsewhere && !registry.find(info.id)) unsure.push(info.id);
    }
    for (const id of unsure) {
      const info = await listed(id);
      if (info) all.set(id, info);
      else all.delete(id);
    }
  }

  /** The sessions in the device's own keeper. Any that claims the id of one of this host's is left out. */
  async function onDevice(): Promise<SessionInfo[]> {
    return (await far()?.list())?.filter(({ id }) => !registry.find(id)) ?? [];
  }

  async function newestFirst(): Promise<SessionInfo[]> {
    const stored = (await store.list()).filter((each) => maySee(access, each));
    const all = new Map(stored.map((each) => [each.id, infoOf(each)]));
    await addKept(all).catch((error) => {
      // Ignore a failing keeper if this guest cannot have any sessions in it.
      if (
        gate.has("background") ||
        access.isOperator() ||
        stored.some(({ id, isHeld }) => isHeld && !registry.find(id))
      )
        throw error;
    });
    for (const session of await onDevice()) if (!all.has(session.id)) all.set(session.id, session);
    // Reversed first, so that of two made in one millisecond the later comes first.
    return [...all.values()].reverse().sort((a, b) => b.createdAt - a.createdAt);
  }

  /** The list that the guest is part way through, so that the store is read once however many pages there are. */
  let paging: { all: SessionInfo[]; skip: number; life: AbortController } | undefined;
  gate.serve("terminal.list", async ({ skip = 0 }) => {
    const all = paging?.skip === skip ? paging.all : await newestFirst();
    const end = pageEnd(all, skip);
    const [hold, more] = [access.hold(), end < all.length];
    paging?.life.abort();
    if (more) {
      const life = childController(hold);
      const cancelExpiry = clock.after(STALL_TIMEOUT_MS, () => life.abort());
      paging = { all, skip: end, life };
      onAbort(life.signal, () => {
        cancelExpiry();
        paging = undefined;
      });
    }
    return { sessions: all.slice(skip, end), more };
  });

  async function keptFolders(): Promise<ResultOf<"terminal.folders">> {
    return (await keeper.ask("terminal.folders", {})) ?? [];
  }

  serveListChanges(gate, { access, registry, clock, far, onDevice, keptFolders, list: newestFirst, describe: listed });

  gate.serve("terminal.live", async () => {
    const ended = (await registry.inMemory()).filter((each) => each.exit && maySee(access, each));
    const running = registry.live().filter((driven) => finder.reaches(driven));
    return [...running.map(({ session }) => session.id), ...ended.map(({ id }) => id)];
  });

  gate.serve("terminal.folders", async () => {
    const kept = await keptFolders();
    const reached = registry.live().filter((driven) => finder.reaches(driven));
    return [...kept, ...reached.flatMap(({ session: { id, marks } }) => (marks.cwd ? [{ id, cwd: marks.cwd }] : []))];
  });

  /**
   * Serves a method on a stored session. The keeper answers for its own, since it may not have stored their latest
   * output.
   */
  function serve<Method extends StoredMethod>(
    method: Method,
    handler: (stored: StoredSession, params: ParamsOf<Method>, context: CallContext) => Promise<ResultOf<Method>>,
  ): void {
    gate.serve(method, async (params, context) => {
      const { kept, stored, device } = await locate(params.id);
      access.hold();
      if (device) return device.forward(method, params, context);
      if (stored) requireConsoleFor(gate, stored);
      const answer = kept && (await keeper.ask(method, params));
      if (answer !== undefined) return answer;
      const latest = kept ? await store.find(params.id) : stored;
      return latest ? handler(latest, params, context) : (null as ResultOf<Method>);
    });
  }

  gate.serve("terminal.describe", async ({ id }) => {
    const place = await locate(id);
    const described = place.device ? await place.device.describe(id) : describeNear(place);
    access.hold();
    if (described) requireConsoleFor(gate, described);
    return described;
  });
  const inOrder = oneAtATime();
  serve("terminal.history", async ({ id }, { since, withTimes }, { signal }) => {
    // One page at a time for each guest, or a burst of calls would hold gigabytes at once.
    const page = await inOrder(() => {
      signal.throwIfAborted();
      return store.read(id, since, PAGE);
    });
    const { start, bytes } = excerptOf(page);
    const entries = withTimes
      ? page.entries.map((entry) =>
          "bytes" in entry ? [entry.time, entry.bytes.length] : [entry.time, entry.cols, entry.rows],
        )
      : undefined;
    return { start, data: bytes, entries };
  });
  serve("terminal.timeline", async ({ id }, { since = 0 }, { signal }) => {
    const open = await unlessAborted(registry.find(id)?.timeline.latest(), signal);
    const { entries, next, hasLoss } = await inOrder(() => store.timeline(id, since));
    const shown = entries.filter(({ entry }) => !(access.isWatcher() && entry.kind === "approval"));
    return {
      entries: shown.map(({ number, entry }) => ({
        ...(number === open?.number && open.entry),
        ...entry,
        by: { ...entry.by },
      })),
      ...(next !== undefined && { next }),
      ...(hasLoss && { truncated: true as const }),
    };
  });
  gate.serve("terminal.execHistory", ({ after }) =>
    inOrder(() => store.execs.read(access.isOperator() ? undefined : access.appId, after)),
  );
  serve("terminal.remove", async ({ id }) => {
    // The keeper may still have the screen of a session that has ended. Its history goes even if the keeper is stuck.
    if (!registry.find(id)) await keeper.ask("terminal.remove", { id }).catch(() => {});
    await registry.remove(id);
    return null;
  });
}

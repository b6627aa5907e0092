import { type ResultOf, type SessionInfo, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { childController, Handlers, nextEvent, onAbort, untilAny } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import type { Clock } from "../../clock.ts";
import type { Access } from "../../keeper/access.ts";
import type { FarLink } from "../../keeper/far/far-link.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Gate } from "../gate.ts";

const MAX_WATCHES = 8;
/** How much JSON one page of a list holds. The page must fit in a message in any encoding. */
const LIST_PAGE_CHARS = 512 * 1024;
/** Nothing announces the end of a program in another process, so such sessions are polled this often. */
const RECHECK_MS = 500;
/** How many times a new session is looked for. Another process makes its folder a moment before it can be read. */
const TRIES_FOR_NEW = 6;

type Changes = ResultOf<"terminal.changes">;

interface Parts {
  access: Access;
  registry: Registry;
  clock: Clock;
  far(): FarLink | undefined;
  /** The part of the list that is in the device's own keeper. */
  onDevice(): Promise<SessionInfo[]>;
  /** The folder that each shell in this machine's keeper is in now. */
  keptFolders(): Promise<{ id: string; cwd: string }[]>;
  list(): Promise<SessionInfo[]>;
  describe(id: string): Promise<SessionInfo | null>;
}

/** The index at which a page that starts at `start` ends. */
export function pageEnd(sessions: SessionInfo[], start: number): number {
  let end = start;
  for (let chars = 0; end < sessions.length && chars <= LIST_PAGE_CHARS; end++)
    chars += JSON.stringify(sessions[end]).length;
  return end;
}

/**
 * Serves `terminal.changes`. A watch that the guest stops polling is dropped, and its next poll gets the whole list.
 */
export function serveListChanges(gate: Gate, parts: Parts): void {
  const watches = new Map<string, { watch: ListWatch; cancelExpiry?(): void }>();
  gate.serve("terminal.changes", async ({ watch: id }, { signal }) => {
    if (!watches.has(id) && watches.size >= MAX_WATCHES) {
      throw new RpcError("busy", `A guest may watch its list at most ${MAX_WATCHES} times at once`);
    }
    const claim = watches.has(id) ? undefined : gate.take("listWatches");
    const entry = watches.get(id) ?? { watch: new ListWatch(parts) };
    const { life } = entry.watch;
    if (claim) {
      onAbort(life.signal, () => {
        claim.release();
        entry.cancelExpiry?.();
        watches.delete(id);
      });
    }
    watches.set(id, entry);
    entry.cancelExpiry?.();
    try {
      const changes = await untilAny([life.signal, signal], (either) => entry.watch.next(either));
      life.signal.throwIfAborted();
      entry.cancelExpiry = parts.clock.after(STALL_TIMEOUT_MS, () => life.abort());
      return changes;
    } catch (error) {
      life.abort();
      throw error;
    }
  });
}

/** What has changed in one guest's list since it last asked. */
class ListWatch {
  readonly life: AbortController;
  readonly #parts: Parts;
  readonly #staleAdded = new Handlers<[]>();
  readonly #known = new Map<string, SessionInfo>();
  /** The sessions to describe again now. Each has the number of tries that are left if it cannot be found. */
  readonly #stale = new Map<string, number>();
  /** The sessions that may change without notice, and so are polled. Each has its tries that are left. */
  readonly #unsure = new Map<string, number>();
  /** The sessions in the device's own keeper, which are polled all at once. */
  readonly #onDevice = new Set<string>();
  /** Where the shells among those were, when the keeper last said. */
  #folders = new Map<string, string>();
  /** The same for the shells in this machine's keeper. */
  #keptFolders = new Map<string, string>();
  #unsent: SessionInfo[] = [];
  #isFirst = true;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.life = childController(parts.access.hold());
    const note = (id: string): void => {
      this.#stale.set(id, TRIES_FOR_NEW);
      this.#staleAdded.emit();
    };
    onAbort(this.life.signal, parts.registry.changes.add(note));
    onAbort(this.life.signal, parts.registry.store.watch(note));
  }

  async next(signal: AbortSignal): Promise<Changes> {
    const isFirst = this.#isFirst;
    const removed: string[] = [];
    this.#isFirst = false;
    if (isFirst) {
      const sessions = await this.#withFolders(this.#parts.list());
      await this.#pollKeptFolders(sessions);
      for (const session of sessions) this.#keep(session);
    }
    while (!isFirst && this.#unsent.length + removed.length === 0) {
      if (this.#stale.size === 0) await this.#untilStaleOrDue(signal);
      removed.push(...(await this.#pollDevice()));
      const polled = [...this.#unsure.keys(), ...this.#stale.keys()];
      await this.#pollKeptFolders(polled.flatMap((id) => this.#known.get(id) ?? []));
      for (const [id, triesLeft] of [...this.#stale]) {
        this.#stale.delete(id);
        const session = await this.#parts.describe(id);
        if (session) this.#keep(session);
        else if (this.#known.delete(id)) removed.push(id);
        else if (triesLeft > 1) this.#unsure.set(id, triesLeft - 1);
      }
    }
    const sessions = this.#unsent.splice(0, pageEnd(this.#unsent, 0));
    return { isFirst, sessions, removed, more: this.#unsent.length > 0 };
  }

  /** Gives the ids of the sessions that have gone from the device's keeper. */
  async #pollDevice(): Promise<string[]> {
    const sessions = await this.#withFolders(this.#parts.onDevice());
    const ids = new Set(sessions.map(({ id }) => id));
    const gone = [...this.#onDevice].filter((id) => !ids.has(id));
    for (const id of gone) {
      this.#onDevice.delete(id);
      this.#known.delete(id);
    }
    for (const session of sessions) this.#keep(session);
    return gone;
  }

  /** Gives the shells in the device's keeper the folders that they are in now. */
  async #withFolders(listing: Promise<SessionInfo[]>): Promise<SessionInfo[]> {
    const sessions = await listing;
    this.#folders = (await this.#parts.far()?.folders()) ?? this.#folders;
    return sessions.map((session) => ({ ...session, cwd: this.#folders.get(session.id) ?? session.cwd }));
  }

  /** Asks this machine's keeper where its shells are, if any of `sessions` runs there, and marks those that moved. */
  async #pollKeptFolders(sessions: SessionInfo[]): Promise<void> {
    const { registry, far, keptFolders } = this.#parts;
    if (!sessions.some(({ id, live }) => live && !registry.find(id) && !far()?.knows(id))) return;
    // If the keeper cannot say, its shells show where they started.
    const shells = await keptFolders().catch(() => []);
    this.#keptFolders = new Map(shells.map(({ id, cwd }) => [id, cwd]));
    for (const { id, cwd } of shells)
      if (this.#known.has(id) && this.#known.get(id)?.cwd !== cwd) this.#stale.set(id, 1);
  }

  #keep(stored: SessionInfo): void {
    const driven = this.#parts.registry.find(stored.id);
    const session = { ...stored, cwd: driven?.session.marks.cwd ?? this.#keptFolders.get(stored.id) ?? stored.cwd };
    const old = this.#known.get(session.id);
    if (!driven && this.#parts.far()?.knows(session.id)) this.#onDevice.add(session.id);
    else if (!driven && (session.live || session.elsewhere || session.inMemory)) this.#unsure.set(session.id, 1);
    const summary = ({ lastActiveAt, ...rest }: SessionInfo): string => JSON.stringify(rest, Object.keys(rest).sort());
    if (!old || summary(old) !== summary(session)) this.#unsent.push(session);
    this.#known.set(session.id, session);
  }

  async #untilStaleOrDue(signal: AbortSignal): Promise<void> {
    const { clock, registry } = this.#parts;
    if (this.#unsure.size === 0 && !this.#parts.far()) return void (await nextEvent(this.#staleAdded, signal));
    await untilAny([signal], (waiting) =>
      Promise.race([nextEvent(this.#staleAdded, waiting), clock.pause(RECHECK_MS, waiting)]),
    );
    for (const [id, triesLeft] of [...this.#unsure]) {
      if (this.#known.get(id)?.live && (await registry.store.find(id))?.isHeld) continue;
      this.#unsure.delete(id);
      if (!this.#stale.has(id)) this.#stale.set(id, triesLeft);
    }
  }
}

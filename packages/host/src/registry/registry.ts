import {
  type Actor,
  MAX_ENDED_SCREEN_BYTES,
  MAX_ENDED_SCREENS,
  type OpenRequest,
  type ProgramProfile,
  type Provider,
} from "@pstdio/contract";
import { Handlers, ignorable, onAbort } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { commandText } from "../approvals/command.ts";
import type { DriverEvent } from "../driver/events.ts";
import type { IdleSessions } from "../driver/sampler.ts";
import type { Setup } from "../driver/state.ts";
import { type SessionFacts, STORED_COMMAND_CHARS, type Store, type StoredSession } from "../history/store.ts";
import type { Shares } from "../limits.ts";
import { Checkpoints } from "../output/checkpoints.ts";
import type { Screens } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import { programOf } from "../session/foreground.ts";
import { Session } from "../session/session.ts";
import type { Sessions } from "../session/sessions.ts";
import { Share } from "../share.ts";
import { DrivenSession } from "./driven-session.ts";
import { ScreenCharge, screenBytes } from "./screen-charge.ts";
import { whenUnwatchedAndIdle } from "./unwatched.ts";

/** How many of an app's expired shells are remembered, so that a page that returns can be told what happened. */
const REMEMBERED_EXPIRIES = 256;

/**
 * A dropped screen keeps its memory until it has drawn its last output. While an app has this many, its next start waits,
 * or it could end sessions faster than their screens are freed.
 */
const MAX_BEING_FREED = 2;

export interface RegistryParts {
  sessions: Sessions;
  screens: Screens;
  store: Store;
  /** The part of `store` that is never written to disk. */
  memory: Store;
  shares: Shares;
  /** Fires when the host is disposed of. */
  signal: AbortSignal;
  recordTrace?: TraceRecorder | undefined;
}

/** Is told of each new session, and gives the function that takes its driver's events. Only tests record traces. */
export type TraceRecorder = (id: string, setup: Setup, size: Size) => (event: DriverEvent) => void;

export interface Spawn {
  appId: string;
  provider: Provider;
  request: OpenRequest;
  busyWhen?: readonly string[];
  profile?: ProgramProfile;
  name?: string;
  /** For a temporary session: a signal that fires when its starter's connection has gone. */
  starter?: AbortSignal;
  inMemory?: boolean | undefined;
  /** The guest that the user let start this program, if the user was asked. */
  approvedFor?: Actor | undefined;
}

/** A host's driven sessions. They belong to an app, and outlive the connection that started them. */
export class Registry {
  /** Fires with the id of a session that has started, changed its folder, ended or been removed. */
  readonly changes = new Handlers<[string]>();
  readonly store: Store;
  readonly #parts: RegistryParts;
  readonly #checkpoints = new Checkpoints();
  readonly #idle: IdleSessions = { wait: 0, watch: 0 };
  /** A session moves to the end of this map when it ends, so the first ended ones are the oldest. */
  readonly #all = new Map<string, DrivenSession>();
  readonly #temporary = new Map<string, { starter: AbortSignal; users: Set<AbortSignal>; cancelRemoval(): void }>();
  readonly #expired = new Map<string, string[]>();
  readonly #beingFreed = new Share({ name: "MAX_BEING_FREED", limit: MAX_BEING_FREED, of: "screens being freed" });
  readonly #restoring = new Map<string, Promise<DrivenSession>>();

  constructor(parts: RegistryParts) {
    this.#parts = parts;
    this.store = parts.store;
  }

  find(id: string): DrivenSession | undefined {
    return this.#all.get(id);
  }

  live(): DrivenSession[] {
    return [...this.#all.values()].filter(({ hasEnded }) => !hasEnded);
  }

  /** The sessions whose history no other process can read, whether or not they have ended. */
  inMemory(): Promise<StoredSession[]> {
    return this.#parts.memory.list();
  }

  get isIdle(): boolean {
    return [...this.#all.values()].every(({ isInUse }) => !isInUse);
  }

  /** Throws `busy` unless the app has room for one more session, and for a screen of `size` in this host. */
  checkQuota(appId: string, size?: Size): void {
    const { liveSessions, screens } = this.#parts.shares;
    liveSessions.check(appId);
    if (!size) return;
    this.#makeRoom(appId, screenBytes(size));
    screens.check(appId, screenBytes(size));
  }

  /** Starts a session. `signal` cancels the start, and has no effect once the program is running. */
  async spawn(
    { appId, provider, request, busyWhen, profile, name, starter, inMemory, approvedFor }: Spawn,
    signal: AbortSignal,
  ): Promise<DrivenSession> {
    if (!this.#beingFreed.fits(appId, 1)) await this.#beingFreed.untilFits(appId, 1, signal);
    signal.throwIfAborted();
    this.checkQuota(appId);
    const { sessions, shares, signal: owner } = this.#parts;
    const charge = this.#charge(appId, request);
    const { command = [], cwd = null, cols, rows } = request;
    const session = sessions.create({ provider, request, owner });
    session.subscribe({ end: shares.liveSessions.take(appId).release });
    const { id } = session;
    const { clock } = sessions;
    const text = commandText({ provider, command }).slice(0, STORED_COMMAND_CHARS);
    const facts: SessionFacts = {
      id,
      appId,
      device: provider.id ?? null,
      ...(name !== undefined && { name }),
      ...((starter || inMemory) && { isTemporary: true }),
      command: text,
      cwd,
      createdAt: clock.now(),
      cols,
      rows,
    };
    const setup = { program: programOf(session), busyWhen, profile };
    const driven = new DrivenSession({
      session,
      appId,
      command: text,
      provider,
      screens: this.#parts.screens,
      charge,
      redraws: shares.redraws,
      checkpoints: this.#checkpoints,
      clock,
      store: this.store,
      idle: this.#idle,
      setup,
      record: this.#parts.recordTrace?.(id, setup, request),
      history: this.store.create(facts),
      isTemporary: facts.isTemporary,
    });
    if (approvedFor) driven.timeline.note("approval", approvedFor, text);
    this.#all.set(id, driven);
    try {
      await session.open().finally(onAbort(signal, () => void session.kill()));
    } catch (error) {
      await this.remove(id).catch(() => {});
      throw error;
    }
    const announce = (): void => void this.changes.emit(session.id);
    announce();
    driven.folderChanges.add(announce);
    void driven.stored.then(() => this.#retire(driven)).then(announce);
    if (starter)
      this.#temporary.set(id, {
        starter,
        users: new Set([starter]),
        cancelRemoval: whenUnwatchedAndIdle(driven, () => this.#expire(driven)),
      });
    return driven;
  }

  /** The signal of a temporary session's starter, or `undefined` for any other id. */
  starterOf(id: string): AbortSignal | undefined {
    return this.#temporary.get(id)?.starter;
  }

  /** The signals of the connections that have used a temporary session, or `undefined` for any other id. */
  usersOf(id: string): Set<AbortSignal> | undefined {
    return this.#temporary.get(id)?.users;
  }

  /** Whether this was a temporary shell of the app that was removed for being idle with no viewer. */
  hasExpired(appId: string, id: string): boolean {
    return this.#expired.get(appId)?.includes(id) === true;
  }

  /** Gives an ended session its screen back, from the store. */
  async restore(id: string): Promise<DrivenSession> {
    const known = this.#all.get(id);
    if (known) return known;
    const restoring = this.#restoring.get(id) ?? this.#restore(id).finally(() => this.#restoring.delete(id));
    this.#restoring.set(id, restoring);
    return restoring;
  }

  /** Kills the session if it runs here, and deletes what is stored of it. */
  async remove(id: string): Promise<void> {
    this.#temporary.get(id)?.cancelRemoval();
    this.#temporary.delete(id);
    await this.#all.get(id)?.kill();
    await this.store.remove(id);
    this.changes.emit(id);
    // A restore that began before the removal would otherwise put the session back.
    const driven = (await this.#restoring.get(id)?.catch(() => undefined)) ?? this.#all.get(id);
    if (driven) this.#forget(driven);
  }

  /** Resolves when every program is dead and every history is stored. */
  async dispose(): Promise<void> {
    await Promise.all([
      ...[...this.#temporary.keys()].map((id) => this.remove(id)),
      ...[...this.#all.values()].map((driven) => driven.kill()),
    ]);
  }

  #expire({ session: { id }, appId }: DrivenSession): void {
    this.#expired.set(appId, [...(this.#expired.get(appId) ?? []), id].slice(-REMEMBERED_EXPIRIES));
    void ignorable(this.remove(id));
  }

  /** Charges a new screen to its app, or throws `busy`. */
  #charge(appId: string, size: Size): ScreenCharge {
    const charge = new ScreenCharge(this.#parts.shares.screens.take(appId, 0), (bytes) => this.#makeRoom(appId, bytes));
    charge.cover(size);
    return charge;
  }

  /** Drops the app's unused screens until `bytes` more fit in its share. They can be drawn again from the store. */
  #makeRoom(appId: string, bytes: number): void {
    const fits = (): boolean => this.#parts.shares.screens.fits(appId, bytes);
    if (fits()) return;
    for (const oldest of this.#unused()) if (oldest.appId === appId && !fits()) this.#forget(oldest);
  }

  /** The ended sessions that nobody is using, oldest first. */
  #unused(): DrivenSession[] {
    return [...this.#all.values()].filter(({ isInUse, waits }) => !isInUse && waits === 0);
  }

  async #restore(id: string): Promise<DrivenSession> {
    const { store, shares, signal } = this.#parts;
    const stored = await store.find(id);
    if (!stored) throw new RpcError("closed", "The session has been removed");
    return shares.redraws.during(stored.appId, screenBytes(stored), signal, () => this.#draw(stored));
  }

  async #draw({ id, appId, command, cols, rows, end, exit, clearedAt }: StoredSession): Promise<DrivenSession> {
    const { store, screens, sessions, shares } = this.#parts;
    const { clock } = sessions;
    const session = new Session({ id, provider: NO_DEVICE, request: { cols, rows } }, clock);
    const driven = new DrivenSession({
      session,
      appId,
      command,
      screens,
      charge: this.#charge(appId, { cols, rows }),
      redraws: shares.redraws,
      checkpoints: this.#checkpoints,
      clock,
      store,
      idle: this.#idle,
      setup: { program: "" },
      storedBytes: end,
      clearedAt,
    });
    await Promise.all([driven.output.load(end), driven.screen.ask("modes")]).catch((error) => {
      void driven.dispose();
      throw error;
    });
    if (exit) session.close(exit);
    else session.fail(new RpcError("failed", "The host or keeper that ran this session died before it ended"));
    await driven.stored;
    this.#all.set(id, driven);
    this.#retire(driven);
    return driven;
  }

  /** Notes that a session has ended, and drops the screens of the oldest ended ones that are over the limits. */
  #retire(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) this.#all.set(driven.session.id, driven);
    const ofApp = this.#unused().filter(({ appId }) => appId === driven.appId);
    for (const oldest of ofApp.slice(0, -MAX_ENDED_SCREENS)) this.#forget(oldest);

    const unused = this.#unused();
    const held = new Map<string, number>();
    for (const { appId, weight } of unused) held.set(appId, (held.get(appId) ?? 0) + weight);
    const heldBy = ({ appId }: DrivenSession): number => held.get(appId) ?? 0;
    let bytes = unused.reduce((sum, { weight }) => sum + weight, 0);
    while (bytes > MAX_ENDED_SCREEN_BYTES) {
      // The app that holds the most loses its oldest, so that one app's large screens do not push out another's.
      const most = Math.max(...held.values());
      const oldest = unused.find((each) => each !== driven && heldBy(each) === most);
      if (!oldest) return;
      unused.splice(unused.indexOf(oldest), 1);
      held.set(oldest.appId, most - oldest.weight);
      bytes -= oldest.weight;
      this.#forget(oldest);
    }
  }

  #forget(driven: DrivenSession): void {
    if (!this.#all.delete(driven.session.id)) return;
    const claim = this.#beingFreed.take(driven.appId, 0);
    claim.force(1);
    void driven.dispose().then(claim.release);
  }
}

const NO_DEVICE: Provider = {
  capabilities: [],
  open: () => Promise.reject(new RpcError("closed", "The session has ended")),
};

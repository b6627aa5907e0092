import {
  MAX_ENDED_SCREEN_BYTES,
  MAX_ENDED_SCREENS,
  type OpenRequest,
  type ProgramProfile,
  type Provider,
  UNWATCHED_SHELL_MS,
} from "@pstdio/contract";
import { Handlers, ignorable, onAbort } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { commandText } from "../approvals/command.ts";
import type { DriverEvent } from "../driver/events.ts";
import type { IdleSessions } from "../driver/sampler.ts";
import type { Setup } from "../driver/state.ts";
import type { SessionFacts, Store } from "../history/store.ts";
import type { Screens } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import { programOf } from "../session/foreground.ts";
import { Session } from "../session/session.ts";
import type { Sessions } from "../session/sessions.ts";
import { DrivenSession } from "./driven-session.ts";

/** How much of a command is stored for lists. An argument can be as long as an agent's whole task. */
const STORED_COMMAND_CHARS = 4096;

export interface RegistryParts {
  sessions: Sessions;
  screens: Screens;
  store: Store;
  /** Live sessions per app. */
  quota: number;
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
}

/** A host's driven sessions. They belong to an app, and outlive the connection that started them. */
export class Registry {
  /** Fires with the id of a session that has started, changed its folder, ended or been removed. */
  readonly changes = new Handlers<[string]>();
  readonly store: Store;
  readonly #parts: RegistryParts;
  readonly #idle: IdleSessions = { wait: 0, watch: 0 };
  /** A session moves to the end of this map when it ends, so the first ended ones are the oldest. */
  readonly #all = new Map<string, DrivenSession>();
  readonly #temporary = new Map<string, { starter: AbortSignal; cancelRemoval?(): void }>();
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

  get isIdle(): boolean {
    return [...this.#all.values()].every(({ isInUse }) => !isInUse);
  }

  checkQuota(appId: string): void {
    const { quota } = this.#parts;
    if (this.live().filter((driven) => driven.appId === appId).length < quota) return;
    throw new RpcError("busy", `An app may have at most ${quota} live sessions: kill one first`);
  }

  /** Starts a session. `signal` cancels the start, and has no effect once the program is running. */
  async spawn(
    { appId, provider, request, busyWhen, profile, name, starter }: Spawn,
    signal: AbortSignal,
  ): Promise<DrivenSession> {
    signal.throwIfAborted();
    this.checkQuota(appId);
    const { sessions, signal: owner } = this.#parts;
    const { command = [], cwd = null, cols, rows } = request;
    const session = sessions.create({ provider, request, owner });
    const { id } = session;
    const { clock } = sessions;
    const text = commandText({ provider, command }).slice(0, STORED_COMMAND_CHARS);
    const facts: SessionFacts = {
      id,
      appId,
      device: provider.id ?? null,
      ...(name !== undefined && { name }),
      ...(starter && { isTemporary: true }),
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
      clock,
      store: this.store,
      idle: this.#idle,
      setup,
      record: this.#parts.recordTrace?.(id, setup, request),
      history: this.store.create(facts),
    });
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
    if (starter) this.#removeWhenUnwatched(driven, starter);
    return driven;
  }

  /** The signal of a temporary session's starter, or `undefined` for any other id. */
  starterOf(id: string): AbortSignal | undefined {
    return this.#temporary.get(id)?.starter;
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
    this.#temporary.get(id)?.cancelRemoval?.();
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

  #removeWhenUnwatched({ session: { id }, readers, clock }: DrivenSession, starter: AbortSignal): void {
    this.#temporary.set(id, { starter });
    const check = (): void => {
      const temporary = this.#temporary.get(id);
      if (!temporary) return;
      temporary.cancelRemoval?.();
      if (readers.isEmpty)
        temporary.cancelRemoval = clock.after(UNWATCHED_SHELL_MS, () => void ignorable(this.remove(id)));
    };
    readers.changes.add(check);
    check();
  }

  async #restore(id: string): Promise<DrivenSession> {
    const { store, screens, sessions } = this.#parts;
    const stored = await store.find(id);
    if (!stored) throw new RpcError("closed", "The session has been removed");
    const { appId, command, cols, rows, end, exit } = stored;
    const { clock } = sessions;
    const session = new Session({ id, provider: NO_DEVICE, request: { cols, rows } }, clock);
    const driven = new DrivenSession({
      session,
      appId,
      command,
      screens,
      clock,
      store,
      idle: this.#idle,
      setup: { program: "" },
      storedBytes: end,
    });
    await Promise.all([driven.output.load(end), driven.screen.ask("modes")]).catch((error) => {
      driven.screen.dispose();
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
    const ended = [...this.#all.values()].filter(({ isInUse, waits }) => !isInUse && waits === 0);
    const ofApp = ended.filter(({ appId }) => appId === driven.appId);
    for (const oldest of ofApp.slice(0, -MAX_ENDED_SCREENS)) this.#forget(oldest);
    let bytes = 0;
    for (const each of ended.toReversed()) {
      bytes += each.weight;
      if (bytes > MAX_ENDED_SCREEN_BYTES && each !== driven) this.#forget(each);
    }
  }

  #forget(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) driven.screen.dispose();
  }
}

const NO_DEVICE: Provider = {
  capabilities: [],
  open: () => Promise.reject(new RpcError("closed", "The session has ended")),
};

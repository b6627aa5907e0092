import { MAX_ENDED_SCREENS, type OpenRequest, type Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { onAbort } from "@pstdio/rpc/internal";
import { commandText } from "../approvals/command.ts";
import type { Screens } from "../screen/screens.ts";
import { Session } from "../session/session.ts";
import type { Sessions } from "../session/sessions.ts";
import { DrivenSession } from "./driven-session.ts";
import { replay } from "./replay.ts";
import type { SessionFacts, Store, StoredSession } from "./store.ts";

/** What a list shows of a command. An agent's whole prompt can be an argument. */
const STORED_COMMAND_CHARS = 4096;

export interface RegistryParts {
  sessions: Sessions;
  screens: Screens;
  store: Store;
  /** Live sessions per app. */
  quota: number;
  /** The host's life. */
  signal: AbortSignal;
}

/** A host's driven sessions. They belong to an app, and outlive the connection that started them. */
export class Registry {
  readonly store: Store;
  readonly #parts: RegistryParts;
  /** Those that have ended are in the order of their ends. */
  readonly #all = new Map<string, DrivenSession>();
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

  /** `signal` gives up on a start that is still under way. */
  async spawn(appId: string, provider: Provider, request: OpenRequest, signal: AbortSignal): Promise<DrivenSession> {
    signal.throwIfAborted();
    this.checkQuota(appId);
    const { sessions, signal: owner } = this.#parts;
    const { command = [], cwd = null, cols, rows } = request;
    const screen = this.#parts.screens.open(cols, rows);
    const session = sessions.create({ provider, request, owner });
    const { id } = session;
    const { clock } = sessions;
    const text = commandText({ provider, command }).slice(0, STORED_COMMAND_CHARS);
    const facts: SessionFacts = {
      id,
      appId,
      device: provider.id ?? null,
      command: text,
      cwd,
      createdAt: clock.now(),
      cols,
      rows,
    };
    const driven = new DrivenSession({
      session,
      appId,
      provider,
      screen,
      clock,
      store: this.store,
      history: this.store.create(facts),
    });
    this.#all.set(id, driven);
    try {
      await session.open().finally(onAbort(signal, () => void session.kill()));
    } catch (error) {
      await this.remove(id).catch(() => {});
      throw error;
    }
    void driven.stored.then(() => this.#retire(driven));
    return driven;
  }

  /** Gives an ended session its screen back, from the end of its history. */
  restore(stored: StoredSession): Promise<DrivenSession> {
    const { id, appId, cols, rows } = stored;
    const known = this.#all.get(id);
    if (known) return Promise.resolve(known);
    const restore = async (): Promise<DrivenSession> => {
      const { clock } = this.#parts.sessions;
      const session = new Session({ id, provider: NO_DEVICE, request: { cols, rows } }, clock);
      const driven = new DrivenSession({
        session,
        appId,
        screen: this.#parts.screens.open(cols, rows),
        clock,
        store: this.store,
      });
      await replay(driven, this.store, stored).catch((error) => {
        driven.dispose();
        throw error;
      });
      this.#all.set(id, driven);
      this.#retire(driven);
      return driven;
    };
    const restoring = this.#restoring.get(id) ?? restore().finally(() => this.#restoring.delete(id));
    this.#restoring.set(id, restoring);
    return restoring;
  }

  /** Kills the session if it runs here, and deletes what is stored of it. */
  async remove(id: string): Promise<void> {
    const driven = this.#all.get(id);
    await driven?.kill();
    await this.store.remove(id);
    if (driven) this.#forget(driven);
  }

  /** Resolves when every program is dead and every history is stored. */
  async dispose(): Promise<void> {
    await Promise.all([...this.#all.values()].map((driven) => driven.kill()));
  }

  #retire(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) this.#all.set(driven.session.id, driven);
    const ended = [...this.#all.values()].filter(({ appId, isInUse }) => appId === driven.appId && !isInUse);
    for (const oldest of ended.slice(0, -MAX_ENDED_SCREENS)) this.#forget(oldest);
  }

  #forget(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) driven.dispose();
  }
}

const NO_DEVICE: Provider = {
  capabilities: [],
  open: () => Promise.reject(new RpcError("closed", "The session has ended")),
};

import { MAX_ENDED_SCREENS, type OpenRequest, type Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ignorable, onAbort } from "@pstdio/rpc/internal";
import type { Screens } from "../screen/screens.ts";
import type { Sessions } from "../session/sessions.ts";
import { DrivenSession } from "./driven-session.ts";

export interface RegistryParts {
  sessions: Sessions;
  screens: Screens;
  /** Live sessions per app. */
  quota: number;
  /** The host's life. */
  signal: AbortSignal;
}

/** A host's driven sessions. They belong to an app, and outlive the connection that started them. */
export class Registry {
  readonly #parts: RegistryParts;
  /** Those that have ended are in the order of their ends. */
  readonly #all = new Map<string, DrivenSession>();

  constructor(parts: RegistryParts) {
    this.#parts = parts;
  }

  find(id: string): DrivenSession | undefined {
    return this.#all.get(id);
  }

  checkQuota(appId: string): void {
    const { quota } = this.#parts;
    if (this.#of(appId).filter(({ hasEnded }) => !hasEnded).length < quota) return;
    throw new RpcError("busy", `An app may have at most ${quota} live sessions: kill one first`);
  }

  /** `signal` gives up on a start that is still under way. */
  async spawn(appId: string, provider: Provider, request: OpenRequest, signal: AbortSignal): Promise<DrivenSession> {
    signal.throwIfAborted();
    this.checkQuota(appId);
    const { sessions, screens } = this.#parts;
    const screen = screens.open(request.cols, request.rows);
    const session = sessions.create({ provider, request, owner: this.#parts.signal });
    const driven = new DrivenSession({ session, appId, provider, screen, clock: sessions.clock });
    this.#all.set(session.id, driven);
    try {
      await session.open().finally(onAbort(signal, () => void session.kill()));
    } catch (error) {
      this.#forget(driven);
      throw error;
    }
    void session.ended.then(() => this.#retire(driven));
    return driven;
  }

  #of(appId: string): DrivenSession[] {
    return [...this.#all.values()].filter((driven) => driven.appId === appId);
  }

  #retire(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) this.#all.set(driven.session.id, driven);
    const ended = this.#of(driven.appId).filter(({ hasEnded }) => hasEnded);
    for (const oldest of ended.slice(0, -MAX_ENDED_SCREENS)) this.#forget(oldest);
  }

  #forget(driven: DrivenSession): void {
    if (this.#all.delete(driven.session.id)) void ignorable(driven.screen("dispose"));
  }
}

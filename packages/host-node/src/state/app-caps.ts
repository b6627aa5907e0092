import type { Logger } from "@pstdio/host";
import { messageOf } from "@pstdio/rpc/internal";
import type { SessionFolders } from "./session-folders.ts";
import type { Summary } from "./summary.ts";

/** While its sessions run, an app may pass its cap by this share before it is checked. */
const CHECKS_PER_CAP = 64;

export interface AppLimits {
  bytes: number;
  sessions: number;
}

/** Keeps each app within its limits, by removing the sessions that have been over for longest. */
export class AppCaps {
  readonly #folders: SessionFolders;
  readonly #limits: AppLimits;
  readonly #logger: Logger | undefined;
  /** A session that is not held never changes, so it is read once. */
  #ended = new Map<string, Summary>();
  readonly #due = new Set<string>();
  #checked: Promise<void> = Promise.resolve();
  #growth = new Map<string, number>();

  constructor(folders: SessionFolders, limits: AppLimits, logger: Logger | undefined) {
    this.#folders = folders;
    this.#limits = limits;
    this.#logger = logger;
  }

  /** Resolves when the checks asked for so far are done. */
  get checked(): Promise<void> {
    return this.#checked;
  }

  grew(appId: string, bytes: number): void {
    const growth = (this.#growth.get(appId) ?? 0) + bytes;
    this.#growth.set(appId, growth);
    if (growth >= this.#limits.bytes / CHECKS_PER_CAP) this.check(appId);
  }

  /** One check runs at a time, and all that are asked for meanwhile share the next. */
  check(appId: string): void {
    this.#growth.delete(appId);
    if (this.#due.size === 0) {
      this.#checked = this.#checked
        .then(() => this.#checkDue())
        .catch((error) => this.#logger?.warn(`Could not apply the cap on stored history: ${messageOf(error)}`));
    }
    this.#due.add(appId);
  }

  async #checkDue(): Promise<void> {
    const apps = [...this.#due];
    this.#due.clear();
    const all = await this.#folders.summaries((id) => this.#ended.get(id));
    this.#ended = new Map(all.filter(({ session }) => !session.isHeld).map((ended) => [ended.session.id, ended]));
    for (const appId of apps) await this.#trim(all.filter(({ session }) => session.appId === appId));
  }

  async #trim(summaries: Summary[]): Promise<void> {
    let bytes = summaries.reduce((sum, { weight }) => sum + weight, 0);
    let count = summaries.length;
    const oldestFirst = summaries
      .filter(({ session }) => !session.isHeld)
      .sort(({ session: a }, { session: b }) => a.lastActiveAt - b.lastActiveAt || a.createdAt - b.createdAt);
    for (const { session, weight } of oldestFirst) {
      if (bytes <= this.#limits.bytes && count <= this.#limits.sessions) return;
      await this.#folders
        .remove(session.id)
        .catch((error) => this.#folders.report(session.id, `it could not be removed: ${messageOf(error)}`));
      bytes -= weight;
      count--;
    }
  }
}

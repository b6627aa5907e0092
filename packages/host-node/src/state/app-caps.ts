import type { Logger } from "@pstdio/host";
import { messageOf } from "@pstdio/plumbing/errors";
import type { ExecFiles } from "./exec-files.ts";
import type { SessionFolders } from "./session-folders.ts";
import type { Summary } from "./summary.ts";

/** A check reads the whole store, so a host checks only each time that an app has grown by 1/64 of a cap. */
const CHECKS_PER_CAP = 64;

export interface AppLimits {
  bytes: number;
  sessions: number;
}

/** Keeps each app within its limits, by removing the sessions that have been over for longest. */
export class AppCaps {
  readonly #folders: SessionFolders;
  readonly #execs: ExecFiles;
  readonly #limits: AppLimits;
  readonly #logger: Logger | undefined;
  readonly #exited = new Map<string, Summary>();
  readonly #due = new Set<string>();
  #checked: Promise<void> = Promise.resolve();
  /** What each app had room for at its last check, and what this host has added since. */
  readonly #usage = new Map<string, { room: AppLimits; added: AppLimits }>();

  constructor(
    { folders, execs }: { folders: SessionFolders; execs: ExecFiles },
    limits: AppLimits,
    logger: Logger | undefined,
  ) {
    this.#folders = folders;
    this.#execs = execs;
    this.#limits = limits;
    this.#logger = logger;
  }

  /** Resolves when the checks asked for so far are done. */
  get checked(): Promise<void> {
    return this.#checked;
  }

  grew(appId: string, { bytes = 0, sessions = 0 }: Partial<AppLimits>): void {
    const usage = this.#usage.get(appId);
    if (!usage) return this.#check(appId);
    const { added } = usage;
    added.bytes += bytes;
    added.sessions += sessions;
    const isDue = (what: keyof AppLimits): boolean => added[what] >= this.#limits[what] / CHECKS_PER_CAP;
    if (isDue("bytes") || isDue("sessions")) this.#check(appId);
  }

  /**
   * Called when a session starts or ends. It checks the app if it may have used up the room that the last check found.
   */
  enforce(appId: string): void {
    const usage = this.#usage.get(appId);
    if (!usage || usage.added.bytes > usage.room.bytes || usage.added.sessions > usage.room.sessions)
      this.#check(appId);
  }

  /** Schedules a check. One runs at a time, and the apps that are due meanwhile share the next. */
  #check(appId: string): void {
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
    // Assume that there is no room until the check finds some. Growth during the check may be counted twice, but is
    // never missed.
    const usages = apps.map((appId) => ({
      appId,
      room: { bytes: -1, sessions: -1 },
      added: { bytes: 0, sessions: 0 },
    }));
    for (const usage of usages) this.#usage.set(usage.appId, usage);
    const all = await this.#folders.summaries(this.#exited);
    for (const usage of usages)
      usage.room = await this.#trim(
        usage.appId,
        all.filter(({ session }) => session.appId === usage.appId),
      );
  }

  /**
   * Removes ended sessions until the app is within its limits. It returns the room that is left, which is negative if
   * the live sessions alone are over a cap.
   */
  async #trim(appId: string, summaries: Summary[]): Promise<AppLimits> {
    let bytes = summaries.reduce((sum, { weight }) => sum + weight, this.#execs.weightOf(appId));
    let count = summaries.length;
    const oldestFirst = summaries
      .filter(({ session }) => !session.isHeld)
      .sort(({ session: a }, { session: b }) => a.lastActiveAt - b.lastActiveAt || a.createdAt - b.createdAt);
    for (const { session, weight } of oldestFirst) {
      if (bytes <= this.#limits.bytes && count <= this.#limits.sessions) break;
      await this.#folders
        .remove(session.id)
        .catch((error) => this.#folders.report(session.id, `it could not be removed: ${messageOf(error)}`));
      bytes -= weight;
      count--;
    }
    return { bytes: this.#limits.bytes - bytes, sessions: this.#limits.sessions - count };
  }
}

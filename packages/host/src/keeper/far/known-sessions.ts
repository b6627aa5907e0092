import type { SessionInfo } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** The most that a far keeper may list for one app, as JSON. A full store of ordinary sessions takes a third of this. */
const MAX_LIST_CHARS = 8 * 1024 * 1024;

/** What a far keeper has said of one app's sessions. A list shows this while the keeper cannot be reached. */
export class KnownSessions {
  #sessions = new Map<string, { info: SessionInfo; chars: number }>();
  #chars = 0;
  /** Whether the keeper has ever said anything. Until then, an empty list would be a guess. */
  hasHeard = false;

  has(id: string): boolean {
    return this.#sessions.has(id);
  }

  all(): SessionInfo[] {
    return [...this.#sessions.values()].map(({ info }) => info);
  }

  /** A session as it is shown while there is no link. One that was running is not known to have ended. */
  unreached(id: string): SessionInfo | undefined {
    const info = this.#sessions.get(id)?.info;
    return info?.live ? { ...info, live: false, elsewhere: true } : info;
  }

  /** Throws if the keeper has said more than any real one would. */
  add(info: SessionInfo): void {
    const chars = JSON.stringify(info).length;
    this.delete(info.id);
    if (this.#chars + chars > MAX_LIST_CHARS)
      throw new RpcError("failed", `The keeper on the device lists more than ${MAX_LIST_CHARS} characters of sessions`);
    this.#sessions.set(info.id, { info, chars });
    this.#chars += chars;
    this.hasHeard = true;
  }

  delete(id: string): void {
    this.#chars -= this.#sessions.get(id)?.chars ?? 0;
    this.#sessions.delete(id);
  }

  replaceWith(other: KnownSessions): void {
    this.#sessions = other.#sessions;
    this.#chars = other.#chars;
    this.hasHeard = true;
  }
}

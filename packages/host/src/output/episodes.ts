import { type DegenerateInfo, MAX_KEPT_EPISODES, type ResultOf } from "@pstdio/contract";
import { Handlers, nextEvent } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";

/** A session's latest episodes of runaway output. */
export class Episodes {
  readonly #changes = new Handlers<[]>();
  #kept: DegenerateInfo[] = [];
  #total = 0;
  #hasEnded = false;

  get last(): DegenerateInfo | null {
    return this.#kept.at(-1) ?? null;
  }

  add(episodes: DegenerateInfo[]): void {
    if (episodes.length === 0) return;
    this.#kept = [...this.#kept, ...episodes].slice(-MAX_KEPT_EPISODES);
    this.#total += episodes.length;
    this.#changes.emit();
  }

  end(): void {
    this.#hasEnded = true;
    this.#changes.emit();
  }

  /** Waits for episodes after the first `count`, or for the end. With no `count`, gives the total at once. */
  async after(count: number | undefined, signal: AbortSignal): Promise<ResultOf<"terminal.episodes">> {
    if (count !== undefined && count > this.#total) {
      throw new RpcError("invalid", `after must be at most ${this.#total}, the episodes so far, got ${count}`);
    }
    if (count === this.#total && !this.#hasEnded) await nextEvent(this.#changes, signal);
    const unseen = this.#total - (count ?? this.#total);
    return { episodes: unseen > 0 ? this.#kept.slice(-unseen) : [], total: this.#total, ended: this.#hasEnded };
  }
}

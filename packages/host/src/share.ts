import { Handlers, nextEvent } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";

/** What one holder has taken of its app's share. */
export interface Claim {
  readonly amount: number;
  /** Changes the amount. It throws `busy`, and changes nothing, if the share has no room for an increase. */
  resize(amount: number): void;
  /** Changes the amount even if the share has no room, to count something that has already happened. */
  force(amount: number): void;
  /** Gives everything back. After that the claim ignores every call. */
  release(): void;
}

export interface ShareRule {
  /** The constant or the option that sets the limit, as docs/api/limits.md names it. */
  name: string;
  limit: number;
  /** What is counted, as it reads after the number: "live sessions". */
  of: string;
  /** What the app can do about a refusal. */
  advice?: string;
}

/** How much of one resource each app may hold, across all of its guests. */
export class Share {
  readonly #rule: ShareRule;
  readonly #held = new Map<string, number>();
  readonly #freed = new Handlers<[]>();

  constructor(rule: ShareRule) {
    this.#rule = rule;
  }

  fits(appId: string, amount: number): boolean {
    return (this.#held.get(appId) ?? 0) + amount <= this.#rule.limit;
  }

  /** Throws `busy` unless the app has room for `amount` more. */
  check(appId: string, amount = 1): void {
    if (this.fits(appId, amount)) return;
    const { name, limit, of, advice } = this.#rule;
    const message = `An app may have at most ${limit} ${of} (${name})${advice ? `: ${advice}` : ""}`;
    throw new RpcError("busy", message, { limit: name }, "share-used");
  }

  /** Takes `amount` for the app, or throws `busy`. */
  take(appId: string, amount = 1): Claim {
    let [held, isReleased] = [0, false];
    const force = (next: number): void => {
      if (isReleased) return;
      const change = next - held;
      const total = (this.#held.get(appId) ?? 0) + change;
      held = next;
      if (total === 0) this.#held.delete(appId);
      else this.#held.set(appId, total);
      if (change < 0) this.#freed.emit();
    };
    const resize = (next: number): void => {
      if (next > held && !isReleased) this.check(appId, next - held);
      force(next);
    };
    resize(amount);
    return {
      get amount() {
        return held;
      },
      resize,
      force,
      release() {
        force(0);
        isReleased = true;
      },
    };
  }

  /** Waits until there has been room for `amount`. Another waiter may have taken it by then. */
  async untilFits(appId: string, amount: number, signal: AbortSignal): Promise<void> {
    while (!this.fits(appId, amount)) await nextEvent(this.#freed, signal);
  }

  /** Holds `amount` while `work` runs. It waits for room instead of refusing, so use it only for work that ends. */
  async during<Result>(
    appId: string,
    amount: number,
    signal: AbortSignal,
    work: () => Promise<Result>,
  ): Promise<Result> {
    while (!this.fits(appId, amount)) await this.untilFits(appId, amount, signal);
    const claim = this.take(appId, amount);
    try {
      return await work();
    } finally {
      claim.release();
    }
  }
}

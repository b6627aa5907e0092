import type { Actor } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import type { Size } from "../session/fan-out.ts";

export interface SizeChoice {
  size: Size;
  by: Actor;
}

/**
 * Remembers who chose a session's size. A person's choice lasts while they stay. Then the size goes back to that of the
 * last person who is still there, or else to the driver's. With neither, it stays as it is.
 */
export class SizeChoices {
  readonly #restore: (choice: SizeChoice) => void;
  /** Each person's choice, under the signal that fires when they leave. The latest is at the end. */
  readonly #people = new Map<AbortSignal, SizeChoice & { stopWaiting(): void }>();
  #driver: SizeChoice | undefined;

  constructor(driver: SizeChoice | undefined, restore: (choice: SizeChoice) => void) {
    this.#driver = driver;
    this.#restore = restore;
  }

  byDriver(choice: SizeChoice): void {
    this.#driver = choice;
    this.forgetPeople();
  }

  byPerson(choice: SizeChoice, leaves: AbortSignal): void {
    this.#people.get(leaves)?.stopWaiting();
    this.#people.delete(leaves);
    const entry = { ...choice, stopWaiting(): void {} };
    this.#people.set(leaves, entry);
    entry.stopWaiting = onAbort(leaves, () => {
      const wasLatest = [...this.#people.keys()].at(-1) === leaves;
      this.#people.delete(leaves);
      const next = [...this.#people.values()].at(-1) ?? this.#driver;
      if (wasLatest && next) this.#restore(next);
    });
  }

  forgetPeople(): void {
    for (const { stopWaiting } of this.#people.values()) stopWaiting();
    this.#people.clear();
  }
}

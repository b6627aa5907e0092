import { unlessThrown } from "@pstdio/plumbing/errors";

/** The names that this document is using. */
const taken = new Set<string>();

/**
 * A value that survives a reload of the browser's tab, such as the id of a view's shell. It is in `sessionStorage` only
 * while the page is hidden for a reload or frozen, because a duplicated tab gets a copy of that storage and must not
 * take the same shell.
 */
export class Remembered {
  value: string | undefined;
  readonly #name: string;
  readonly #listening = new AbortController();
  /** The key that the value was last stored under. */
  #key: string;

  /** Values with the same `name` are told apart by the order in which they are made. */
  constructor(name: string) {
    let number = 0;
    while (taken.has(`${number}:${name}`)) number++;
    this.#name = `${number}:${name}`;
    taken.add(this.#name);
    this.#key = keyFor(this.#name);
    // Storage throws in a sandboxed frame. Nothing is remembered there.
    this.value = unlessThrown(() => sessionStorage.getItem(this.#key)) ?? undefined;
    this.#unstore();
    const { signal } = this.#listening;
    addEventListener("pagehide", () => this.#store(), { signal });
    addEventListener("pageshow", () => this.#unstore(), { signal });
    // Store it on a freeze too, since a browser may then discard the tab without a `pagehide`.
    document.addEventListener("freeze", () => this.#store(), { signal });
    document.addEventListener("resume", () => this.#unstore(), { signal });
  }

  /** Frees the name. With `keep`, the next `Remembered` of that name gets the value. */
  release(keep: boolean): void {
    this.#listening.abort();
    taken.delete(this.#name);
    if (keep) this.#store(this.#key);
  }

  /** The key is worked out again, because the page may have changed its path, and a reload opens the new one. */
  #store(key = keyFor(this.#name)): void {
    const { value } = this;
    this.#key = key;
    if (value) unlessThrown(() => sessionStorage.setItem(key, value));
  }

  #unstore(): void {
    unlessThrown(() => sessionStorage.removeItem(this.#key));
  }
}

/** The key names the page and the frame, because all the pages and frames of a tab share its storage. */
function keyFor(name: string): string {
  const siblings = Array.from({ length: parent.length }, (_, at) => parent[at]);
  const frame = window.name || siblings.indexOf(window);
  return `pstdio:${location.pathname}${location.search}:${frame}:${name}`;
}

/** The names that this document is using. */
const taken = new Set<string>();

/**
 * A value that is kept across a reload of its tab, such as the id of a view's shell. It is in storage only while the
 * page is gone or frozen, since a tab that is duplicated gets a copy of that storage, and must not share the shell.
 */
export class Remembered {
  value: string | undefined;
  readonly #name: string;
  readonly #listening = new AbortController();
  /** The key under which it is in storage now. */
  #key: string;

  /** Those with the same `name` are told apart by the order in which they appear. */
  constructor(name: string) {
    let number = 0;
    while (taken.has(`${number}:${name}`)) number++;
    this.#name = `${number}:${name}`;
    taken.add(this.#name);
    this.#key = keyFor(this.#name);
    this.value = useStorage((storage) => storage.getItem(this.#key)) ?? undefined;
    this.#unstore();
    const { signal } = this.#listening;
    addEventListener("pagehide", () => this.#store(), { signal });
    addEventListener("pageshow", () => this.#unstore(), { signal });
    // A browser discards a tab only after freezing it.
    document.addEventListener("freeze", () => this.#store(), { signal });
    document.addEventListener("resume", () => this.#unstore(), { signal });
  }

  /** With `keep`, the next one of the same name finds the value. */
  release(keep: boolean): void {
    this.#listening.abort();
    taken.delete(this.#name);
    if (keep) this.#store(this.#key);
  }

  /** The page's path may have changed since the start, and it is the latest that a reload opens. */
  #store(key = keyFor(this.#name)): void {
    const { value } = this;
    this.#key = key;
    if (value) useStorage((storage) => storage.setItem(key, value));
  }

  #unstore(): void {
    useStorage((storage) => storage.removeItem(this.#key));
  }
}

/** All the pages and frames of a tab share its storage. */
function keyFor(name: string): string {
  const siblings = Array.from({ length: parent.length }, (_, at) => parent[at]);
  const frame = window.name || siblings.indexOf(window);
  return `pstdio:${location.pathname}${location.search}:${frame}:${name}`;
}

/** A sandboxed frame has no storage, and there a reload starts afresh. */
function useStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

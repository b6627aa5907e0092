/** The keys that views of this page are using. */
const taken = new Set<string>();

/**
 * The id of a view's shell, kept across a reload of its tab. It is in storage only while the page is hidden or gone,
 * since a tab that is duplicated gets a copy of that storage, and must not share the shell.
 */
export class RememberedShell {
  id: string | undefined;
  readonly #key: string;
  readonly #listening = new AbortController();

  /** Views with the same `name` are told apart by the order in which they appear. */
  constructor(name: string) {
    let number = 0;
    while (taken.has(`pstdio:${number}:${name}`)) number++;
    this.#key = `pstdio:${number}:${name}`;
    taken.add(this.#key);
    this.id = useStorage((storage) => storage.getItem(this.#key)) ?? undefined;
    this.#store(undefined);
    const { signal } = this.#listening;
    addEventListener("pagehide", () => this.#store(this.id), { signal });
    document.addEventListener("visibilitychange", () => this.#store(document.hidden ? this.id : undefined), { signal });
  }

  /** With `keep`, the next view of the same name finds the shell. */
  release(keep: boolean): void {
    this.#listening.abort();
    taken.delete(this.#key);
    this.#store(keep ? this.id : undefined);
  }

  #store(id: string | undefined): void {
    useStorage((storage) => (id ? storage.setItem(this.#key, id) : storage.removeItem(this.#key)));
  }
}

/** A sandboxed frame has no storage, and there a reload starts a new shell. */
function useStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

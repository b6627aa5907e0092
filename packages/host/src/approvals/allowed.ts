/** A command word that the user has allowed for good. */
export interface AllowedWord {
  appId: string;
  /** The `id` of the provider that it holds on. */
  device: string;
  word: string;
}

/** What the user has answered `"always"` to. */
export interface AllowedList {
  list(): AllowedWord[];
  /** Makes the app ask for `word` again, on every device. Programs that are running carry on. */
  revoke(appId: string, word: string): void;
}

/** Where the list is kept. It is asked at every check, as another host may have changed it. */
export interface AllowedStore extends AllowedList {
  has(entry: AllowedWord): boolean;
  add(entry: AllowedWord): void;
}

/** Equal for equal entries, and for no others. */
export function allowedKey({ appId, device, word }: AllowedWord): string {
  return JSON.stringify([appId, device, word]);
}

/** A list that lasts as long as its host. */
export function memoryAllowed(): AllowedStore {
  const entries = new Map<string, AllowedWord>();
  return {
    has: (entry) => entries.has(allowedKey(entry)),
    add: (entry) => void entries.set(allowedKey(entry), entry),
    list: () => Array.from(entries.values(), (entry) => ({ ...entry })),
    revoke(appId, word) {
      for (const [key, entry] of entries) if (entry.appId === appId && entry.word === word) entries.delete(key);
    },
  };
}

/** A command word that the user has allowed for one app on one device, by answering `"always"`. */
export interface AllowedWord {
  /** The app that may run it. */
  appId: string;
  /** The `id` of the provider on which it may run. */
  device: string;
  /** The program's name or absolute path, such as `"git"`. It must match a command's word exactly. */
  word: string;
}

/**
 * The words that the user has allowed with `"always"`. A host with a `stateDir` stores them there, and shares them with
 * other hosts on that folder. Otherwise they last as long as the host.
 */
export interface AllowedList {
  /** Gives the allowed words of every app. */
  list(): AllowedWord[];
  /** Makes the app ask for `word` again, on every device. Programs that are running carry on. */
  revoke(appId: string, word: string): void;
}

/** Where the list is kept. It is read at every check, since another host may have changed it. */
export interface AllowedStore extends AllowedList {
  has(entry: AllowedWord): boolean;
  add(entry: AllowedWord): void;
}

/** A string that identifies an entry. */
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

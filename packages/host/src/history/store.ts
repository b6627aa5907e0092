import type { ExecRecord, Exit, TimelineEntry } from "@pstdio/contract";

/** How much of a command is stored. An argument can be as long as an agent's whole task. */
export const STORED_COMMAND_CHARS = 4096;

/** A timeline has its own part of a session's cap, so that neither it nor the output can push the other out. */
export const timelineCapOf = (historyBytes: number): number => historyBytes / 4;

/** An exec history has its own part of an app's cap. A client reads it whole, so it stays small under a large cap. */
export const execCapOf = (appHistoryBytes: number): number => Math.min(appHistoryBytes / 16, 4 * 1024 * 1024);

/** What is known of a session when it starts. */
export interface SessionFacts {
  /** Made by the host: 24 hex digits. */
  id: string;
  appId: string;
  /** The `id` of its provider. */
  device: string | null;
  name?: string | undefined;
  /** Set for a temporary shell or an `inMemory` session. Neither is ever written to disk. */
  isTemporary?: boolean | undefined;
  /** The program and its arguments, as lists show them. It is empty only for a device's own stream. */
  command: string;
  cwd: string | null;
  createdAt: number;
  cols: number;
  rows: number;
}

export const isDeviceStream = ({ command }: Pick<SessionFacts, "command">): boolean => command === "";

export interface StoredSession extends SessionFacts {
  lastActiveAt: number;
  /** The offset of the end of its output. */
  end: number;
  /** Absent while it runs, and if its writer died first. */
  exit?: Exit | undefined;
  /** Set if the host ended the program. */
  killed?: true | undefined;
  /** The offset at which a person last cleared the scrollback. */
  clearedAt?: number | undefined;
  /** Whether this or another process is still writing the session. */
  isHeld: boolean;
}

export type HistoryEntry = { time: number } & ({ bytes: Uint8Array } | { cols: number; rows: number });

/** An unbroken stretch of a history. */
export interface HistoryPage {
  /** The offset of its first byte. It is past the one asked for where output was dropped or damaged. */
  start: number;
  /**
   * The size at `start`, and then output and resizes in order. A page with no output means that the history has ended.
   */
  entries: HistoryEntry[];
}

/** The output that redraws a session's screen as it was at the offset `end`. */
export interface LastScreen {
  end: number;
  cols: number;
  rows: number;
  snapshot: string;
  /** Present if a person has cleared all but this many of the snapshot's last rows. */
  keptRows?: number | undefined;
}

/** What else is known of a session at its end. */
export interface Closing {
  wasKilled?: boolean;
  lastScreen?: LastScreen | undefined;
}

/** A session's entries are numbered from 0, in the order in which they began. */
export interface NumberedEntry {
  number: number;
  entry: TimelineEntry;
}

export interface StoredTimeline {
  entries: NumberedEntry[];
  next?: number | undefined;
  /** Whether any entry from the one asked for up to `next` was dropped or damaged. */
  hasLoss: boolean;
}

export type ExecEnding = Pick<ExecRecord, "outcome" | "exitCode">;

/** Every app's `exec` calls and refused commands. */
export interface ExecLog {
  /** Stores a record at once, and gives the function that stores how it ended. Neither throws. */
  add(record: ExecRecord): (ending: ExecEnding) => void;
  /** One page of an app's records, or with no `appId` of everyone's. `after` comes from a guest, so do not trust it. */
  read(appId: string | undefined, after: string | undefined): Promise<{ records: ExecRecord[]; next?: string }>;
}

/** The one writer of a session's history. Nothing here throws or rejects: a store reports its own failures. */
export interface History {
  /** Adds output, and may keep `bytes` itself. If it returns a promise, wait for that before you add more. */
  append(bytes: Uint8Array, time: number): Promise<void> | undefined;
  resized(cols: number, rows: number, time: number): void;
  /** Adds the timeline's next entry, or a later form of an earlier one. */
  record(entry: NumberedEntry): void;
  /** Resolves when everything is stored and the session is no longer held. */
  close(exit: Exit, time: number, closing?: Closing): Promise<void>;
}

/** Where a host keeps its `spawn` sessions. Reads see everything that this store has been given so far. */
export interface Store {
  create(facts: SessionFacts): History;
  /** Every session, in any order, without reading their histories. */
  list(): Promise<StoredSession[]>;
  /** Finds one session. `id` comes from a guest, so do not trust it. */
  find(id: string): Promise<StoredSession | undefined>;
  /** At most `maxBytes` of output from `since`, in at most `maxEntries` entries. An unknown session has none. */
  read(id: string, since: number, limits: { maxBytes: number; maxEntries: number }): Promise<HistoryPage>;
  /** One page of a session's timeline, from the entry with the number `since`. */
  timeline(id: string, since: number): Promise<StoredTimeline>;
  readonly execs: ExecLog;
  /** Gives the last screen, if one was passed to `close` and there was room for it. */
  lastScreen(id: string): Promise<LastScreen | undefined>;
  /** Sets the `clearedAt` of a session that this store is writing, or that has ended. It never throws. */
  noteClear(id: string, offset: number): void;
  /** Does nothing for an unknown id, and rejects with `busy` while the session is held. */
  remove(id: string): Promise<void>;
  /**
   * Reports the id of each session that the store drops or that another process adds. It returns a function that stops
   * it.
   */
  watch(onChange: (id: string) => void): () => void;
}

/** The most history to keep. Where one is absent, the store has a default of its own. */
export interface HistoryCaps {
  historyBytes?: number | undefined;
  appHistoryBytes?: number | undefined;
}

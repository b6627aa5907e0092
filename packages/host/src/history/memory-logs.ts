import type { ExecRecord } from "@pstdio/contract";
import type { ExecLog, NumberedEntry, StoredTimeline } from "./store.ts";

/** A page of this many of the largest records still fits in a message. */
const PAGE_RECORDS = 64;

/** Values by rising numbers, of which the oldest are dropped to stay within a cap. */
export class NumberedLog<Value> {
  bytes = 0;
  end = 0;
  #first = 0;
  readonly #values = new Map<number, { value: Value; bytes: number }>();
  readonly #cap: number;

  constructor(cap: number) {
    this.#cap = cap;
  }

  /** Adds the next value, or replaces one that is still kept. */
  set(number: number, value: Value): void {
    if (number < this.#first) return;
    const bytes = JSON.stringify(value).length;
    this.bytes += bytes - (this.#values.get(number)?.bytes ?? 0);
    this.#values.set(number, { value, bytes });
    this.end = Math.max(this.end, number + 1);
    for (; this.bytes > this.#cap; this.#values.delete(this.#first++))
      this.bytes -= this.#values.get(this.#first)?.bytes ?? 0;
  }

  page(since: number): { values: Value[]; start: number; next?: number } {
    const start = Math.max(since, this.#first);
    const end = Math.min(this.end, start + PAGE_RECORDS);
    const values: Value[] = [];
    for (let at = start; at < end; at++) values.push(this.#values.get(at)?.value as Value);
    return { values, start, ...(end < this.end && { next: end }) };
  }
}

export function timelinePage(log: NumberedLog<NumberedEntry> | undefined, since: number): StoredTimeline {
  const { values = [], start = since, next } = log?.page(since) ?? {};
  return { entries: values, next, hasLoss: start > since };
}

/** `onGrowth` is told how many more bytes an app's records take. */
export function memoryExecs(cap: number, onGrowth: (appId: string, bytes: number) => void): ExecLog {
  const apps = new Map<string, NumberedLog<ExecRecord>>();
  return {
    add(record) {
      const log = apps.get(record.appId) ?? new NumberedLog(cap);
      apps.set(record.appId, log);
      const number = log.end;
      const set = (value: ExecRecord): void => {
        const before = log.bytes;
        log.set(number, value);
        onGrowth(record.appId, log.bytes - before);
      };
      set(record);
      return (ending) => set({ ...record, ...ending });
    },
    async read(appId, after = "") {
      const logs = [...apps].filter(([each]) => appId === undefined || each === appId).map(([, log]) => log);
      const [, app = 0, since = 0] = /^(\d+)-(\d+)$/.exec(after)?.map(Number) ?? [];
      const { values = [], next } = logs[app]?.page(since) ?? {};
      const following = next !== undefined ? `${app}-${next}` : app + 1 < logs.length ? `${app + 1}-0` : undefined;
      return { records: values.map((each) => ({ ...each })), ...(following && { next: following }) };
    },
  };
}

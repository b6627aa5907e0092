import type { HistoryWriter } from "./history-writer.ts";

/** Keeps each app's running sessions within its cap together. The largest history loses its oldest output first. */
export class RunningCaps {
  readonly #cap: number;
  readonly #apps = new Map<string, { bytes: number; weights: Map<HistoryWriter, number> }>();

  constructor(cap: number) {
    this.#cap = cap;
  }

  grew(appId: string, writer: HistoryWriter): void {
    const app = this.#apps.get(appId) ?? { bytes: 0, weights: new Map<HistoryWriter, number>() };
    this.#apps.set(appId, app);
    const weigh = (each: HistoryWriter): void => {
      app.bytes += each.weight - (app.weights.get(each) ?? 0);
      app.weights.set(each, each.weight);
    };
    weigh(writer);
    while (app.bytes > this.#cap) {
      const largest = [...app.weights.keys()].reduce((a, b) => (b.weight > a.weight ? b : a));
      if (!largest.dropOldest()) return;
      weigh(largest);
    }
  }

  ended(appId: string, writer: HistoryWriter): void {
    const app = this.#apps.get(appId);
    if (!app) return;
    app.bytes -= app.weights.get(writer) ?? 0;
    app.weights.delete(writer);
    if (app.weights.size === 0) this.#apps.delete(appId);
  }
}

import type { Store } from "./store.ts";

/** One store that keeps temporary sessions in `memory`, and all the others in `lasting`. */
export function withTemporary(lasting: Store, memory: Store): Store {
  const temporary = new Set<string>();
  const storeOf = (id: string): Store => (temporary.has(id) ? memory : lasting);
  return {
    create(facts) {
      if (facts.isTemporary) temporary.add(facts.id);
      return storeOf(facts.id).create(facts);
    },
    list: async () => [...(await lasting.list()), ...(await memory.list())],
    find: (id) => storeOf(id).find(id),
    read: (id, since, limits) => storeOf(id).read(id, since, limits),
    timeline: (id, since) => storeOf(id).timeline(id, since),
    execs: lasting.execs,
    lastScreen: (id) => storeOf(id).lastScreen(id),
    noteClear: (id, offset) => storeOf(id).noteClear(id, offset),
    watch(onChange) {
      const stops = [lasting.watch(onChange), memory.watch(onChange)];
      return () => {
        for (const stop of stops) stop();
      };
    },
    async remove(id) {
      await storeOf(id).remove(id);
      temporary.delete(id);
    },
  };
}

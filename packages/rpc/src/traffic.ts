/** The key under which a peer or a transport reports its traffic. Every copy of this package gets the same symbol. */
export const TRAFFIC = /* @__PURE__ */ Symbol.for("pstdio.traffic");

/** Counts that only rise. `received` rises with any sign of life, even part of a message. */
interface Traffic {
  received: number;
  sentBytes?: number;
}

export type Counted = { [TRAFFIC]?(): Traffic };

/** Where a peer or a transport keeps its count of traffic. A shared symbol, since copies of this package can meet. */
export const TRAFFIC = /* @__PURE__ */ Symbol.for("pstdio.traffic");

/** Counts that only rise. `received` rises with any sign of life, even part of a message. */
export interface Traffic {
  received: number;
  sentBytes?: number;
}

export type Counted = { [TRAFFIC]?(): Traffic };

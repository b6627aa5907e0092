import type { Actor } from "@pstdio/contract";

/** A guest's call that may send input. */
export interface Action {
  kind: "run" | "submit" | "input" | "answer";
  by: Actor;
  /** What a `run` or a `submit` was given. It is only ever compared with the screen. */
  given?: string;
}

/** The action that each call's signal stands for. A call's keys go out much later, and only its signal goes with them. */
export const actions = new WeakMap<AbortSignal, Action>();

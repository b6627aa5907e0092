import type { Gate } from "../gate.ts";

/** The owner of a guest's hold on `spawn` sessions. It throws `denied` for a guest that may have none. */
export function holdOf(gate: Gate): AbortSignal {
  return gate.scope(gate.has("operator") ? "operator" : "terminal");
}

/** An app sees only its own sessions, and an operator sees everyone's. */
export function maySee(gate: Gate, { appId }: { appId: string }): boolean {
  return gate.has("operator") || appId === gate.grant.appId;
}

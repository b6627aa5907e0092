import * as z from "zod/mini";
import type { Capability } from "../approvals.ts";

/** All that is said of one of a host's methods. The gate, the keeper's forwarding and the SDK's calls follow from it. */
export interface MethodDeclaration {
  /**
   * - `"reads"`: it changes nothing, so it is repeated if the connection or the keeper is lost. If `terminal` may call
   *   it, so may `terminal.watch`.
   * - `"input"`: it sends input to a program, so it is never repeated.
   * - `"manages"`: it starts, changes or ends something. A client makes it once.
   */
  kind: "reads" | "input" | "manages";
  /** The grant must hold one of these. With none, the method decides for itself what the guest may see. */
  needs: readonly Capability[];
  /** For a call that is more than `needs` allows, the capabilities of which the grant must also hold one. */
  alsoNeeds?(params: unknown): readonly Capability[];
  /** The schema of its params. */
  params: z.ZodMiniType;
  /** The schema of its result. */
  result: z.ZodMiniType;
  /** Whether a call releases something, and so is served even when the guest has too many in progress. */
  neverBusy?(params: unknown): boolean;
  /**
   * Whether a call only listens, for one of a handle's `on…` methods. The handle would take its failure for the loss of
   * the session, so such a call keeps waiting for a silent keeper when other calls give up.
   */
  listens?(params: unknown): boolean;
  /** Whether a call of a reading method is denied to a watcher, as one that acts for whoever drives the session is. */
  deniesWatcher?(params: unknown): boolean;
}

export const always = (): true => true;

/** The result of a method that gives nothing. */
export const nothing = z.null({ error: "must be null" });

type Rest = Omit<MethodDeclaration, "kind" | "needs">;

/** Gives a function that declares methods for the guests who hold one of `needs`. */
export function methodsFor(...needs: Capability[]) {
  return <Kind extends MethodDeclaration["kind"], Declared extends Rest>(kind: Kind, declared: Declared) => ({
    kind,
    needs: (kind === "reads" && needs.includes("terminal")
      ? [...needs, "terminal.watch"]
      : needs) as readonly Capability[],
    ...declared,
  });
}

/**
 * Whether a call only listens, on behalf of one of a handle's `on…` methods. The handle would take its failure for the
 * loss of the session, so such a call keeps waiting for a silent keeper when other calls give up.
 */
export function onlyListens(method: string, params: unknown): boolean {
  return (
    /^terminal\.(?:exit|episodes|follow|view)$/.test(method) ||
    (method === "terminal.state" && Object(params).unless !== undefined)
  );
}

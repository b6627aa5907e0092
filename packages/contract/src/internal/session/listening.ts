/**
 * Whether a call is one of those behind a handle's `on…` methods. One that failed would be taken for the loss of its
 * session, so these wait out a keeper that does not answer, where other calls give up.
 */
export function onlyListens(method: string, params: unknown): boolean {
  return (
    /^terminal\.(?:exit|episodes|follow|view)$/.test(method) ||
    (method === "terminal.state" && Object(params).unless !== undefined)
  );
}

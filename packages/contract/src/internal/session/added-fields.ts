import type { HostMethod } from "../../methods.ts";

/**
 * Options that the first release did not have, oldest first. An older host would silently ignore one, so a call that
 * uses one is sent as `method+field`, which that host refuses as an unknown method.
 */
const ADDED_FIELDS: Partial<Record<HostMethod, string[]>> = {
  "terminal.spawn": ["busyWhen", "name"],
  "terminal.spawnShell": ["name", "temporary"],
  "terminal.screen": ["styles"],
  "terminal.answer": ["option"],
  // `force` is not listed, because an older host has no check to skip and so already does what it asks.
  "terminal.submit": ["interactive"],
};

/** The name under which a call is sent. A host that knows one added field also knows those before it. */
export function wireName<Method extends HostMethod>(method: Method, params: unknown): Method {
  const newest = ADDED_FIELDS[method]?.findLast((field) => Object(params)[field] !== undefined);
  return newest === undefined ? method : (`${method}+${newest}` as Method);
}

/** Every name under which a method is served. */
export function wireNames(method: HostMethod): string[] {
  return [method, ...(ADDED_FIELDS[method] ?? []).map((field) => `${method}+${field}`)];
}

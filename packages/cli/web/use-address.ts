import { useSyncExternalStore } from "react";

/** What the page shows beside its list. With no `session` and no `page`, nothing has been chosen. */
export interface Address {
  session?: string;
  page?: "history" | "timeline" | "execs" | "allowed" | "extension" | "list";
  /** The app whose `exec` calls are listed. */
  app?: string;
}

export const linkTo = (address: Address): string => `#${new URLSearchParams({ ...address })}`;

export function goTo(address: Address, { replace = false } = {}): void {
  location[replace ? "replace" : "assign"](linkTo(address));
}

function onHashChange(changed: () => void): () => void {
  addEventListener("hashchange", changed);
  return () => removeEventListener("hashchange", changed);
}

export function useAddress(): Address {
  return Object.fromEntries(new URLSearchParams(useSyncExternalStore(onHashChange, () => location.hash.slice(1))));
}

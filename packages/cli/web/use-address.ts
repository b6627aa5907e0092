import { useSyncExternalStore } from "react";

/** What the page shows beside its list. With no `session` and no `page`, nothing has been chosen. */
interface Address {
  session?: string;
  page?: "history" | "allowed" | "extension" | "list";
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

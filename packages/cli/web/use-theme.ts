import { useSyncExternalStore } from "react";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function onSchemeChange(changed: () => void): () => void {
  prefersDark.addEventListener("change", changed);
  return () => prefersDark.removeEventListener("change", changed);
}

/** The system's colour scheme. */
export function useTheme(): "light" | "dark" {
  return useSyncExternalStore(onSchemeChange, () => (prefersDark.matches ? "dark" : "light"));
}

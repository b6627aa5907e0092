import type { ReactElement } from "react";
import type { Notifications } from "./use-notifications.ts";

const TITLES = {
  on: "Notifications are on",
  off: "Notify me when a session needs me",
  blocked: "This browser blocks notifications from this page. Allow them in its settings for the site.",
};

export function NotifyButton({ state, toggle }: Notifications): ReactElement | null {
  if (state === "unavailable") return null;
  return (
    <button
      type="button"
      className="notify"
      aria-label="Notifications"
      aria-pressed={state === "on"}
      aria-disabled={state === "blocked"}
      title={TITLES[state]}
      onClick={toggle}
    >
      <svg viewBox="0 0 16 16" width={16} height={16} aria-hidden="true">
        <path d="M8 2a4 4 0 0 0-4 4v3l-1.5 2.5h11L12 9V6a4 4 0 0 0-4-4ZM6.5 14h3" />
      </svg>
    </button>
  );
}

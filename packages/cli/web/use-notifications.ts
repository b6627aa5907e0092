import { unlessThrown } from "@pstdio/plumbing/errors";
import { useEffect, useRef, useState } from "react";
import type { Row } from "./rows.ts";

const STORAGE_KEY = "pstdio-notifications";
/** A browser offers notifications only to a secure page, which includes one from this machine. */
const isOffered = isSecureContext && "Notification" in window;

export interface Notifications {
  state: "on" | "off" | "blocked" | "unavailable";
  /** Call this from a click, since it may ask for the browser's permission. */
  toggle(): Promise<void>;
}

function currentState(): Notifications["state"] {
  if (!isOffered) return "unavailable";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && localStorage.getItem(STORAGE_KEY) ? "on" : "off";
}

/** What has changed in a row that the person should hear of. What it showed when first seen does not count. */
function messageFor(row: Row, before: Row | undefined): string | undefined {
  const { notification, kind, message } = row;
  if (notification && notification.count !== before?.notification?.count)
    return [notification.title, notification.body].filter(Boolean).join(": ");
  return kind === "needs-you" && before?.kind !== kind ? (message ?? "Needs you") : undefined;
}

/** Raises a browser notification when a session that the person is not looking at needs them, or sends one itself. */
export function useNotifications(
  rows: Row[] | undefined,
  shownId: string | undefined,
  onChoose: (id: string) => void,
): Notifications {
  const [state, setState] = useState(currentState);
  /** Each session as it was last judged. One that was there when the page opened is `null` until then. */
  const seen = useRef<Map<string, Row | null>>(undefined);

  useEffect(() => {
    if (!rows) return;
    const earlier = seen.current ?? new Map(rows.map(({ session }) => [session.id, null]));
    seen.current = new Map();
    for (const row of rows) {
      const { id } = row.session;
      const before = earlier.get(id);
      const latest = row.isJudged ? row : before;
      if (latest !== undefined) seen.current.set(id, latest);
      const body = row.isJudged && before !== null && messageFor(row, before);
      if (!body || currentState() !== "on" || (id === shownId && document.hasFocus())) continue;
      // The tag makes a session's new notification replace its last, also across tabs.
      const notification = unlessThrown(() => new Notification(row.label, { body, tag: id, icon: "icon.svg" }));
      // Chrome on Android grants the permission, and then lets only a service worker use it.
      if (!notification) continue;
      notification.onclick = () => {
        window.focus();
        onChoose(id);
        notification.close();
      };
    }
  }, [rows]);

  async function toggle(): Promise<void> {
    if (state === "on") localStorage.removeItem(STORAGE_KEY);
    else if ((await Notification.requestPermission()) === "granted") localStorage.setItem(STORAGE_KEY, "on");
    setState(currentState());
  }
  return { state, toggle };
}

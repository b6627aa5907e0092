import type { KeyboardEvent } from "react";
import type { TerminalRequest } from "../session/request.ts";
import { neighbour, type Tabs, type TabsAction } from "./tabs.ts";

/** What a key does anywhere in the panel. Programs need Tab, and browsers keep their own tab keys from a page. */
export function shortcutFor(event: KeyboardEvent, state: Tabs, request?: TerminalRequest): TabsAction | undefined {
  if (!event.altKey || !event.shiftKey || event.ctrlKey || event.metaKey) return undefined;
  const { selected } = state;
  const letter = event.key.toUpperCase();
  if (letter === "N") return { type: "open", request };
  if (selected === undefined) return undefined;
  if (letter === "W") return { type: "close", id: selected, focus: "terminal" };
  if (event.key === "ArrowUp") return { type: "select", id: selected, focus: "tab" };
  const next = neighbour(state, event.key);
  return next && { type: "select", id: next.id, focus: "terminal" };
}

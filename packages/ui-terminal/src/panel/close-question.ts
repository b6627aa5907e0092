import { createElement, type Dispatch, type KeyboardEvent, type ReactElement } from "react";
import { type Tab, type TabsAction, titleOf } from "./tabs.ts";

/** Asks in the page, since a sandboxed frame has no `confirm`. */
export function CloseQuestion({ tab, dispatch }: { tab: Tab; dispatch: Dispatch<TabsAction> }): ReactElement {
  const keep = (): void => dispatch({ type: "select", id: tab.id, focus: "terminal" });
  const close = (): void => dispatch({ type: "close", id: tab.id, focus: "terminal", isConfirmed: true });
  return createElement(
    "div",
    {
      className: "pstdio-panel-question",
      role: "alertdialog",
      "aria-label": `Close ${titleOf(tab)}?`,
      onKeyDown: (event: KeyboardEvent) => event.key === "Escape" && keep(),
    },
    createElement("span", null, createElement("bdi", null, titleOf(tab)), " is running. Closing the tab ends it."),
    createElement("button", { type: "button", autoFocus: true, onClick: keep }, "Keep open"),
    createElement("button", { type: "button", onClick: close }, "Close tab"),
  );
}

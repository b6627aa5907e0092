import { createElement, type Dispatch, type KeyboardEvent, type MouseEvent, type ReactElement } from "react";
import { neighbour, type Tab, type Tabs, type TabsAction, titleOf } from "./tabs.ts";

interface TabListProps {
  state: Tabs;
  /** Makes element ids unique in the page. */
  prefix: string;
  dispatch: Dispatch<TabsAction>;
}

export function TabList({ state, prefix, dispatch }: TabListProps): ReactElement {
  function onKeyDown(event: KeyboardEvent, { id }: Tab): void {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = key === "Home" ? state.tabs[0] : key === "End" ? state.tabs.at(-1) : neighbour(state, key);
    if (next) dispatch({ type: "select", id: next.id, focus: "tab" });
    else if (key !== "Delete") return;
    else if (!event.repeat) dispatch({ type: "close", id, focus: "tab" });
    event.preventDefault();
  }

  function onCloseClick(event: MouseEvent, { id }: Tab): void {
    event.stopPropagation();
    // Ignore the second click of a double click, which lands on the tab that has taken this one's place.
    if (event.detail < 2) dispatch({ type: "close", id, focus: "terminal" });
  }

  const tabs = state.tabs.map((tab) =>
    createElement(
      "button",
      {
        key: tab.id,
        id: `${prefix}tab${tab.id}`,
        type: "button",
        role: "tab",
        tabIndex: tab.id === state.selected ? 0 : -1,
        "aria-selected": tab.id === state.selected,
        "aria-controls": `${prefix}screen${tab.id}`,
        "aria-keyshortcuts": "Delete",
        onClick: () => dispatch({ type: "select", id: tab.id, focus: "terminal" }),
        onKeyDown: (event: KeyboardEvent) => onKeyDown(event, tab),
      },
      createElement("bdi", { className: "pstdio-panel-title" }, titleOf(tab)),
      tab.isActive && createElement("span", { className: "pstdio-panel-mark", role: "img", "aria-label": "active" }),
      // This is no button, because a tab may not contain another control. Keyboard users press Delete.
      createElement("span", {
        className: "pstdio-panel-close",
        title: "Close (Alt+Shift+W)",
        "aria-hidden": true,
        onClick: (event: MouseEvent) => onCloseClick(event, tab),
      }),
    ),
  );
  return createElement("div", { role: "tablist", "aria-label": "Terminals" }, tabs);
}

function describeWork({ isActive, job }: Tab): string {
  if (isActive) return " is running.";
  return job ? " is suspended or in the background." : " may have a program that is suspended or in the background.";
}

/** Asks before a tab with work in it is closed. It is in the page, as a sandboxed frame cannot call `confirm`. */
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
    createElement(
      "span",
      null,
      createElement("bdi", null, (tab.isActive ? tab.program : tab.job) || titleOf(tab)),
      describeWork(tab),
      " Closing the tab hangs up on it, which ends most programs.",
    ),
    createElement("button", { type: "button", autoFocus: true, onClick: keep }, "Keep open"),
    createElement("button", { type: "button", onClick: close }, "Close tab"),
  );
}

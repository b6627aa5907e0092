import type { Peer } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import type { TerminalApi, TerminalClient } from "@pstdio/sdk/terminal";
import {
  type CSSProperties,
  createElement,
  type KeyboardEvent,
  type ReactElement,
  useEffect,
  useId,
  useMemo,
  useReducer,
  useRef,
} from "react";
import { adoptStylesheet } from "../dom/adopt-stylesheet.ts";
import type { TerminalRequest } from "../session/request.ts";
import type { TerminalRef } from "../terminal/terminal.ts";
import type { TerminalAppearance } from "../view/options.ts";
import { resolveTerminalTheme } from "../view/themes.ts";
import { BridgeTab } from "./bridge-tab.ts";
import { ShellTab, useRememberedTabs } from "./shell-tab.ts";
import { shortcutFor } from "./shortcuts.ts";
import { PANEL_STYLESHEET } from "./stylesheet.ts";
import { CloseQuestion, TabList } from "./tab-list.ts";
import { NO_TABS, nextTabs } from "./tabs.ts";

export interface TerminalPanelProps extends Omit<TerminalAppearance, "readOnly" | "watch"> {
  /** A connection with the `terminal.session` capability. A new one restarts every tab. */
  peer?: Peer;
  /** A terminal client, in place of `peer`. Each tab is then a temporary shell, which survives a reload and a cut. */
  terminal?: TerminalApi | TerminalClient;
  /** What a new tab runs; the user's shell by default. A change leaves open tabs alone. */
  request?: TerminalRequest;
  className?: string;
  style?: CSSProperties;
}

/** Shells in tabs, filling the parent. Hidden tabs keep running, and unmounting kills them all. */
export function TerminalPanel({
  peer,
  terminal: client,
  request,
  className,
  style,
  ...appearance
}: TerminalPanelProps): ReactElement {
  const shells = client && "terminal" in client ? client.terminal : client;
  const source = useMemo(() => {
    if (shells && peer) throw new TypeError("Give either peer or terminal, not both");
    if (shells) return { terminal: shells };
    if (!peer?.signal) throw new TypeError("peer must be a connection to a host, such as connectToServer gives");
    return { bridge: createTerminalSessionBridge(createGuestHost(peer)) };
  }, [peer, shells]);
  const [state, dispatch] = useReducer(nextTabs, NO_TABS, (none) =>
    shells ? none : nextTabs(none, { type: "open", request }),
  );
  useRememberedTabs(shells !== undefined, state, request, dispatch);
  const { tabs, selected, isAsking, focus } = state;
  const prefix = useId();
  const root = useRef<HTMLDivElement>(null);
  const terminal = useRef<TerminalRef>(null);
  const newButton = useRef<HTMLButtonElement>(null);

  useEffect(() => adoptStylesheet(root.current as HTMLElement, PANEL_STYLESHEET), []);

  useEffect(() => {
    const tab = root.current?.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]');
    // Focusing the tab first also scrolls it into view.
    (tab ?? newButton.current)?.focus();
    if (focus.on === "terminal") terminal.current?.focus();
  }, [focus]);

  function onKeyDownCapture(event: KeyboardEvent): void {
    const action = shortcutFor(event, state, request);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || action.type === "select") dispatch(action);
  }

  const { background = "#000", foreground = "#fff", cyan = foreground } = resolveTerminalTheme(appearance.theme);
  const colours = {
    "--pstdio-panel-background": background,
    "--pstdio-panel-foreground": foreground,
    "--pstdio-panel-accent": cyan,
  };
  const asked = isAsking && tabs.find(({ id }) => id === selected);

  return createElement(
    "div",
    {
      ref: root,
      className: `pstdio-panel ${className ?? ""}`.trim(),
      style: { ...colours, ...style },
      onKeyDownCapture,
    },
    createElement(
      "div",
      { className: "pstdio-panel-bar" },
      tabs.length > 0 && createElement(TabList, { state, prefix, dispatch }),
      createElement(
        "button",
        {
          ref: newButton,
          type: "button",
          title: "New terminal (Alt+Shift+N)",
          "aria-label": "New terminal",
          onClick: () => dispatch({ type: "open", request }),
        },
        "+",
      ),
    ),
    asked && createElement(CloseQuestion, { key: asked.id, tab: asked, dispatch }),
    tabs.length === 0 && createElement("p", { className: "pstdio-panel-empty" }, "No terminal is open."),
    tabs.map((tab) => {
      const props = { tab, appearance, terminalRef: tab.id === selected ? terminal : null, dispatch };
      return createElement(
        "div",
        {
          key: tab.id,
          id: `${prefix}screen${tab.id}`,
          className: "pstdio-panel-screen",
          role: "tabpanel",
          "aria-labelledby": `${prefix}tab${tab.id}`,
          hidden: tab.id !== selected,
        },
        source.terminal
          ? createElement(ShellTab, { ...props, terminal: source.terminal })
          : createElement(BridgeTab, { ...props, bridge: source.bridge }),
      );
    }),
  );
}

import type { Peer } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import type { TerminalApi, TerminalClient } from "@pstdio/sdk/terminal";
import {
  type CSSProperties,
  createElement,
  type KeyboardEvent,
  type ReactElement,
  useCallback,
  useEffect,
  useId,
  useMemo,
  useReducer,
  useRef,
  useState,
} from "react";
import { adoptStylesheet } from "../dom/adopt-stylesheet.ts";
import type { TerminalRequest } from "../session/request.ts";
import type { TerminalRef } from "../terminal/terminal.ts";
import { colourSchemeAt, watchColourScheme } from "../view/colour-scheme.ts";
import type { TerminalAppearance } from "../view/options.ts";
import { resolveTerminalTheme } from "../view/themes.ts";
import { BridgeTab } from "./bridge-tab.ts";
import { ShellTab } from "./shell-tab.ts";
import { PANEL_STYLESHEET } from "./stylesheet.ts";
import { CloseQuestion, TabList } from "./tab-list.ts";
import { NO_TABS, neighbour, nextTabs, type Tabs, type TabsAction } from "./tabs.ts";
import { useRememberedTabs } from "./use-remembered-tabs.ts";

/** The props of `TerminalPanel`. Give either `terminal` or `peer`. */
export interface TerminalPanelProps extends Omit<TerminalAppearance, "readOnly" | "watch"> {
  /** A connection whose grant has `terminal.session`. The tabs end with it, and a new one restarts them. */
  peer?: Peer;
  /**
   * A terminal client whose grant has `terminal` and `terminal.session`. Each tab is then a temporary shell, which
   * comes back after a reload, and after a lost connection if the client reconnects.
   */
  terminal?: TerminalApi | TerminalClient;
  /**
   * The running shells to open as the first tabs, with `terminal`. A sandboxed frame needs this to get its shells back
   * after a reload, because it has no storage in which the panel could remember them.
   */
  shellIds?: readonly string[];
  /** What a new tab runs, by default the user's shell. A change leaves open tabs alone. A `command` needs `peer`. */
  request?: TerminalRequest;
  /** Classes to add to the outer element. */
  className?: string;
  /** The outer element's style. */
  style?: CSSProperties;
}

/**
 * Shells in tabs. The panel fills its parent, opens one tab and takes the keyboard. Hidden tabs keep running. Closing a
 * tab kills its session, after asking if that would interrupt something, and unmounting kills them all.
 *
 * With Alt+Shift held, N opens a tab, W closes one, ← and → switch between them, and ↑ moves the keyboard to the tabs.
 */
export function TerminalPanel({
  peer,
  terminal: client,
  shellIds,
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
  useRememberedTabs(shells !== undefined, state, { request, shellIds }, dispatch);
  const { tabs, selected, isAsking, focus } = state;
  const prefix = useId();
  const root = useRef<HTMLDivElement | null>(null);
  const terminal = useRef<TerminalRef>(null);
  const newButton = useRef<HTMLButtonElement>(null);

  useEffect(() => adoptStylesheet(root.current as HTMLElement, PANEL_STYLESHEET), []);

  const isAuto = appearance.theme === "auto";
  const [scheme, setScheme] = useState<"light" | "dark">("dark");
  useEffect(() => {
    const element = root.current;
    if (!isAuto || !element) return;
    setScheme(colourSchemeAt(element));
    return watchColourScheme(element, () => setScheme(colourSchemeAt(element)));
  }, [isAuto]);

  // React calls a new ref as it changes the page. An effect can come later, and a key pressed meanwhile would be lost.
  const attachAndFocus = useCallback(
    (element: HTMLDivElement | null): void => {
      root.current = element;
      if (!element) return;
      const tab = element.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]');
      // Focusing the tab first also scrolls it into view.
      (tab ?? newButton.current)?.focus();
      if (focus.on === "terminal") terminal.current?.focus();
    },
    [focus],
  );

  function onKeyDownCapture(event: KeyboardEvent): void {
    const action = shortcutFor(event, state, request);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || action.type === "select") dispatch(action);
  }

  const theme = resolveTerminalTheme(isAuto ? scheme : appearance.theme);
  const { background = "#000", foreground = "#fff", cyan = foreground } = theme;
  const colours = {
    "--pstdio-panel-background": background,
    "--pstdio-panel-foreground": foreground,
    "--pstdio-panel-accent": cyan,
  };
  const asked = isAsking && tabs.find(({ id }) => id === selected);

  return createElement(
    "div",
    {
      ref: attachAndFocus,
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

/** The panel's shortcuts all use Alt+Shift, because programs need Tab and browsers keep Ctrl+T and Ctrl+W. */
function shortcutFor(event: KeyboardEvent, state: Tabs, request?: TerminalRequest): TabsAction | undefined {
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

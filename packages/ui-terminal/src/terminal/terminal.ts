import type { Terminal as Xterm } from "@xterm/xterm";
import {
  type CSSProperties,
  createElement,
  forwardRef,
  type ReactElement,
  useEffect,
  useImperativeHandle,
  useRef,
} from "react";
import { requestKey } from "../session/request.ts";
import type { TerminalViewOptions, TerminalViewSettings } from "../view/options.ts";
import { createTerminalView, type TerminalControls, type TerminalView } from "../view/view.ts";
import { useLatest } from "./use-latest.ts";

/** The props of `Terminal`. */
export interface TerminalProps extends TerminalViewOptions {
  /** The outer element's id. After a reload, it also tells this view's shell from the page's others. */
  id?: string;
  /** Classes to add to the outer element. */
  className?: string;
  /** The outer element's style. In a parent with no height of its own, the view is 384 px tall. */
  style?: CSSProperties;
}

/** What a `ref` on `Terminal` holds. */
export interface TerminalRef extends TerminalControls {
  /** The xterm instance while the component is mounted. Each session has a new one. */
  readonly xterm: Xterm | null;
}

/** The props as a view's settings. Its callbacks call those of the latest render, even before its effects have run. */
function settingsOf(latest: { readonly current: TerminalProps }): TerminalViewSettings {
  return {
    ...latest.current,
    onSessionOpen: (id) => latest.current.onSessionOpen?.(id),
    onSessionExit: (exit) => latest.current.onSessionExit?.(exit),
    onTitleChange: (title) => latest.current.onTitleChange?.(title),
    onError: (error) => latest.current.onError?.(error),
  };
}

/**
 * A terminal that fills its parent. Give it a `server` or a `bridge` to start a session on, or a `session` to show.
 *
 * Only a new `bridge` or `server`, or a `request` with another command, folder or environment, starts a new session.
 * Every other prop changes the running view. Under StrictMode a command runs once, and on a server the component
 * renders an empty element.
 */
export const Terminal = /* @__PURE__ */ forwardRef<TerminalRef, TerminalProps>(
  function Terminal(props, ref): ReactElement {
    const { bridge, session, id, className, style } = props;
    const { url, path, token } = props.server ?? {};
    // Compare `server` and `request` by value, so that an object written inline does not restart the session.
    const key = JSON.stringify([requestKey(props.request), props.server && [url, path, token]]);
    const latest = useLatest(props);
    const element = useRef<HTMLDivElement>(null);
    const view = useRef<TerminalView | null>(null);

    useEffect(() => {
      if (!element.current) return;
      const { server } = latest.current;
      const latestToken = (): string => {
        const now = latest.current.server?.token ?? "";
        return typeof now === "function" ? now() : now;
      };
      const address = server && typeof server.token === "function" ? { ...server, token: latestToken } : server;
      const created = createTerminalView(element.current, { ...settingsOf(latest), server: address, bridge, session });
      view.current = created;
      return () => {
        view.current = null;
        created.update({ killOnUnmount: latest.current.killOnUnmount });
        created.dispose();
      };
    }, [bridge, session, key, latest]);

    const earlier = useRef(props);
    useEffect(() => {
      // A prop that was removed goes back to its default.
      const removed = Object.fromEntries(Object.keys(earlier.current).map((name) => [name, undefined]));
      earlier.current = props;
      view.current?.update({ ...removed, ...settingsOf(latest) });
    });

    useImperativeHandle(
      ref,
      () => ({
        focus: () => view.current?.focus(),
        clear: () => view.current?.clear(),
        find: async (text, options) => view.current?.find(text, options) ?? false,
        write: (text) => view.current?.write(text),
        kill: async () => view.current?.kill(),
        restart: async () => view.current?.restart(),
        getSelection: () => view.current?.getSelection() ?? "",
        get xterm() {
          return view.current?.xterm ?? null;
        },
      }),
      [],
    );

    return createElement("div", {
      ref: element,
      id,
      className: `pstdio-terminal-box ${className ?? ""}`.trim(),
      style,
    });
  },
);

import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createElement, type Dispatch, type ReactElement, type Ref, useMemo } from "react";
import { Terminal, type TerminalRef } from "../terminal/terminal.ts";
import type { TerminalAppearance } from "../view/options.ts";
import { type Tab, type TabsAction, TITLE_LENGTH } from "./tabs.ts";
import { useTitleReset } from "./use-title-reset.ts";

export interface TabScreenProps {
  tab: Tab;
  appearance: TerminalAppearance;
  terminalRef: Ref<TerminalRef>;
  dispatch: Dispatch<TabsAction>;
}

/** A tab's terminal, on a session of `bridge`. It reports the session's title and activity to the panel. */
export function BridgeTab({
  tab,
  bridge,
  appearance,
  terminalRef,
  dispatch,
}: TabScreenProps & { bridge: TerminalSessionBridge }): ReactElement {
  const { id, request } = tab;
  const titleReset = useTitleReset(id, dispatch);
  const watched = useMemo(
    (): TerminalSessionBridge => ({
      async openSession(opening) {
        const session = await bridge.openSession(opening);
        const report = (change: Partial<Tab>): void => dispatch({ type: "report", id, change });
        session.onActivity?.((isActive) => report({ isActive }));
        session.onBackgroundJob?.((job) => report({ job }));
        session.onTitle((program) => {
          titleReset.noteProgram(program);
          report({ program });
        });
        session.onExit(() => report({ isActive: false, job: null }));
        return session;
      },
    }),
    [bridge, id, dispatch, titleReset],
  );
  return createElement(Terminal, {
    ...appearance,
    ref: terminalRef,
    bridge: watched,
    request,
    onTitleChange: (title) => dispatch({ type: "report", id, change: { title: title.slice(0, TITLE_LENGTH) } }),
    onCommand(command) {
      titleReset.noteCommand(command);
      appearance.onCommand?.(command);
    },
  });
}

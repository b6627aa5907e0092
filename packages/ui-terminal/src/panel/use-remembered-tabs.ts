import { type Dispatch, useEffect, useRef } from "react";
import { Remembered } from "../session/remembered.ts";
import type { TerminalRequest } from "../session/request.ts";
import type { Tabs, TabsAction } from "./tabs.ts";

/** Opens the tabs that the panel had before a reload, or else one new tab, and keeps them for the next reload. */
export function useRememberedTabs(
  isLasting: boolean,
  state: Tabs,
  start: { request: TerminalRequest | undefined; shellIds: readonly string[] | undefined },
  dispatch: Dispatch<TabsAction>,
): void {
  const remembered = useRef<Remembered | undefined>(undefined);
  const first = useRef(start);
  useEffect(() => {
    let isGone = !isLasting;
    // Wait a microtask, so that the tabs open only once although StrictMode mounts twice.
    queueMicrotask(() => {
      if (isGone) return;
      remembered.current = new Remembered("panel");
      const [selected, ...shellIds] = remembered.current.value?.split(" ") ?? ["0", ...(first.current.shellIds ?? [])];
      for (const shellId of shellIds.length > 0 ? shellIds : [undefined]) {
        dispatch({ type: "open", request: first.current.request, shellId });
      }
      if (shellIds[Number(selected)]) dispatch({ type: "select", id: Number(selected) + 1, focus: "terminal" });
    });
    return () => {
      isGone = true;
      remembered.current?.release(false);
    };
  }, [isLasting, dispatch]);

  useEffect(() => {
    const tabs = state.tabs.filter(({ shellId }) => shellId);
    const selected = tabs.findIndex(({ id }) => id === state.selected);
    if (remembered.current) remembered.current.value = [selected, ...tabs.map(({ shellId }) => shellId)].join(" ");
  }, [state]);
}

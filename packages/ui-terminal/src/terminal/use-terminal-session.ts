import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { useEffect, useState } from "react";
import { Connection, IDLE, OPENING, type TerminalSessionState } from "../session/connection.ts";
import { allowedSize, requestKey, type TerminalRequest } from "../session/request.ts";
import { useLatest } from "./use-latest.ts";

/** The options of `useTerminalSession`. */
export interface TerminalSessionOptions {
  /** Where the session comes from. With `null`, nothing opens and the status is `idle`. */
  bridge: TerminalSessionBridge | null;
  /**
   * What to start, by default the user's shell at 80 × 24. Another command, folder or environment starts a new session.
   * Another size does not: call `session.resize`.
   */
  request?: TerminalRequest;
  /** Whether unmounting, or a new bridge or request, kills the session. The default is `true`. */
  killOnUnmount?: boolean;
}

/**
 * Opens a session that lives as long as the component, so that you can draw its output yourself. Output is kept for the
 * session's first `onData` handler.
 */
export function useTerminalSession(options: TerminalSessionOptions): TerminalSessionState {
  const { bridge } = options;
  const key = requestKey(options.request);
  const latest = useLatest(options);
  const [held, setHeld] = useState<{ bridge: TerminalSessionBridge; key: string; state: TerminalSessionState }>();

  useEffect(() => {
    if (!bridge) return;
    const { request } = latest.current;
    const onState = (state: TerminalSessionState): void => setHeld({ bridge, key, state });
    const connection = new Connection(bridge, { ...request, ...allowedSize(request) }, { onState });
    return () => {
      connection.release(latest.current.killOnUnmount ?? true);
      setHeld(undefined);
    };
  }, [bridge, key, latest]);

  if (!bridge) return IDLE;
  return held?.bridge === bridge && held.key === key ? held.state : OPENING;
}

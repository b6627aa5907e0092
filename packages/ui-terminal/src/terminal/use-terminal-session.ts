import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { useEffect, useState } from "react";
import { Connection, IDLE, OPENING, type TerminalSessionState } from "../session/connection.ts";
import { allowedSize, requestKey, type TerminalRequest } from "../session/request.ts";
import { useLatest } from "./use-latest.ts";

export interface TerminalSessionOptions {
  /** With `null`, nothing opens and the status is `idle`. */
  bridge: TerminalSessionBridge | null;
  /** The size is 80 × 24 unless given. A new size does not restart the session; call `session.resize`. */
  request?: TerminalRequest;
  /** Whether unmounting, or a new bridge or request, kills the session; true by default. */
  killOnUnmount?: boolean;
}

/** A session that lives as long as the component, for drawing its output yourself. */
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

import type { HostCaller } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient, type TerminalClient } from "@pstdio/sdk/terminal";
import { useEffect, useRef, useState } from "react";
import { answerPrompts } from "./answer-prompts.ts";

interface Host {
  client: TerminalClient;
  /** Whether the start of a session's output is no longer stored. */
  hasLostStart(id: string): Promise<boolean>;
  isLost: boolean;
  /** Rises each time that the server answers on a new connection. */
  connections: number;
}

/** Creates the page's reconnecting client, and shows every app's approval prompts. */
export function useHost(token: string, onTrouble: (message: string) => void): Host {
  const [link, setLink] = useState({ isLost: false, connections: 0 });
  const latest = useRef<HostCaller>(undefined);
  const [client] = useState(() =>
    createTerminalClient(() => {
      const peer = connectToServer(location.origin, { token });
      latest.current = peer;
      peer.call("environment.get", {}).then(
        () => setLink(({ connections }) => ({ isLost: false, connections: connections + 1 })),
        () => {},
      );
      void peer.closed.then(() => setLink((old) => ({ ...old, isLost: true })));
      return peer;
    }),
  );
  useEffect(
    () => answerPrompts(client.approvals, (error) => onTrouble(`A prompt could not be answered: ${messageOf(error)}`)),
    [client, onTrouble],
  );
  const hasLostStart = async (id: string): Promise<boolean> =>
    Boolean((await latest.current?.call("terminal.history", { id, since: 0 }))?.start);
  return { client, hasLostStart, ...link };
}

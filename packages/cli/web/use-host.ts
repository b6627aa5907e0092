import { messageOf } from "@pstdio/plumbing/errors";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient, type TerminalClient } from "@pstdio/sdk/terminal";
import { useEffect, useState } from "react";
import { answerPrompts } from "./answer-prompts.ts";

interface Host {
  client: TerminalClient;
  isLost: boolean;
  /** Rises each time that the server answers on a new connection. */
  connections: number;
}

/** Creates the page's reconnecting client, and shows every app's approval prompts. */
export function useHost(token: string, onTrouble: (message: string) => void): Host {
  const [link, setLink] = useState({ isLost: false, connections: 0 });
  const [client] = useState(() =>
    createTerminalClient(() => {
      const peer = connectToServer(location.origin, { token });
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
  return { client, ...link };
}

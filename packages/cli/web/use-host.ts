import { messageOf } from "@pstdio/plumbing/errors";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient, type TerminalClient } from "@pstdio/sdk/terminal";
import { useEffect, useState } from "react";
import { answerPrompts } from "./answer-prompts.ts";
import { checkToken } from "./sign-in.ts";

interface Host {
  client: TerminalClient;
  isLost: boolean;
  /** Whether a new server has taken the place of the one that knew this page's token. */
  isReplaced: boolean;
  /** Whether an answer to a prompt is waiting for the connection. */
  hasUnsentAnswer: boolean;
  /** Rises each time that the server answers on a new connection. */
  connections: number;
}

/** Creates the page's reconnecting client, and shows every app's approval prompts. */
export function useHost(token: string, onTrouble: (message: string) => void): Host {
  const [link, setLink] = useState({ isLost: false, isReplaced: false, hasUnsentAnswer: false, connections: 0 });
  const [client] = useState(() => {
    function connect(): ReturnType<typeof connectToServer> {
      const peer = connectToServer(location.origin, { token });
      peer.call("environment.get", {}).then(
        () => setLink((old) => ({ ...old, isLost: false, hasUnsentAnswer: false, connections: old.connections + 1 })),
        async () => {
          if ((await checkToken(token)).kind !== "wrong") return;
          setLink((old) => ({ ...old, isReplaced: true }));
          reconnecting.close();
        },
      );
      void peer.closed.then(() => setLink((old) => ({ ...old, isLost: true })));
      return peer;
    }
    const reconnecting = createTerminalClient(connect, { keepTrying: true });
    return reconnecting;
  });
  useEffect(
    () =>
      answerPrompts(client.approvals, {
        onDelay: () => setLink((old) => ({ ...old, hasUnsentAnswer: true })),
        onError: (error) => onTrouble(`A prompt could not be answered: ${messageOf(error)}`),
      }),
    [client, onTrouble],
  );
  return { client, ...link };
}

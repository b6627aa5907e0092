import { ignorable } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import type { SessionView, SessionViewer, TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { useState } from "react";
import type { Row } from "./rows.ts";

/** How the key of a `NewShell` begins. */
export const NEW_SHELL = "new-";

/** A shell that this page has asked for. It is shown, and takes keys, from that moment. */
export interface NewShell {
  /** Stands for the shell in the address until it has an id. */
  key: string;
  name: string;
  id?: string;
  wasListed?: boolean;
  view(viewer: SessionViewer): SessionView;
}

interface NewShells {
  newShells: NewShell[];
  /** Gives the new shell's key at once. */
  start(): { key: string; started: Promise<unknown> };
}

/** Starts the person's shells. `shells` are those in the list. `onWarning` hears of one that the keeper could not take. */
export function useNewShells(terminal: TerminalApi, shells: Row[], onWarning: (message: string) => void): NewShells {
  const [newShells, setNewShells] = useState<NewShell[]>([]);

  const isListed = ({ id }: NewShell): boolean => shells.some(({ session }) => session.id === id);
  if (newShells.some((shell) => isListed(shell) !== (shell.wasListed === true))) {
    const notClosed = newShells.filter((shell) => isListed(shell) || !shell.wasListed);
    setNewShells(notClosed.map((shell) => ({ ...shell, wasListed: isListed(shell) })));
  }

  async function spawn(name: string): Promise<TerminalHandle | null> {
    try {
      return await terminal.spawnShell({ inMemory: true, name });
    } catch (error) {
      if (!isRpcError(error, "unavailable")) throw error;
      const shell = await terminal.spawnShell({ temporary: true, name });
      onWarning(`${name} will end with the server, or after ten idle minutes with no page open. ${messageOf(error)}`);
      return shell;
    }
  }

  function start(): ReturnType<NewShells["start"]> {
    const taken = [...shells.map(({ label }) => label), ...newShells.map(({ name }) => name)];
    let number = 1;
    while (taken.includes(`Shell ${number}`)) number++;
    const [key, name] = [NEW_SHELL + randomId(), `Shell ${number}`];
    const started = spawn(name).then((shell) => {
      if (!shell) throw new Error("it was not allowed");
      shell.detach();
      return shell.id;
    });
    const view = (viewer: SessionViewer): SessionView =>
      earlyView(started.then((id) => terminal.viewSession(id, viewer)));
    setNewShells((all) => [...all, { key, name, view }]);
    started.then(
      (id) => setNewShells((all) => all.map((shell) => (shell.key === key ? { ...shell, id } : shell))),
      () => setNewShells((all) => all.filter((shell) => shell.key !== key)),
    );
    return { key, started };
  }

  return { newShells, start };
}

/** A view that can be used before its session has started. Its calls reach the real view in the order of their making. */
function earlyView(opening: Promise<SessionView>): SessionView {
  // The page reports a start that fails.
  void ignorable(opening);
  const later = <Result>(use: (view: SessionView) => Result | Promise<Result>): Promise<Result> =>
    ignorable(opening.then(use));
  const dispose = (): void => void later((view) => view.dispose());
  return {
    write: (...args) => later((view) => view.write(...args)),
    resize: (...args) => later((view) => view.resize(...args)),
    clear: () => later((view) => view.clear()),
    upload: (...args) => later((view) => view.upload(...args)),
    dispose,
    [Symbol.dispose]: dispose,
  };
}

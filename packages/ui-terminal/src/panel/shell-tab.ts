import { ignorable } from "@pstdio/plumbing/async";
import type { TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { createElement, type ReactElement, useEffect, useRef, useState } from "react";
import { Terminal } from "../terminal/terminal.ts";
import { useLatest } from "../terminal/use-latest.ts";
import { sentence } from "../view/notice.ts";
import type { TabScreenProps } from "./bridge-tab.ts";
import { type Tab, TITLE_LENGTH } from "./tabs.ts";
import { useTitleReset } from "./use-title-reset.ts";

async function shellFor(terminal: TerminalApi, { shellId, request }: Tab): Promise<TerminalHandle> {
  if (request?.command) throw new Error("A panel with a terminal runs only the user's shell, and no request.command");
  const earlier = shellId && (await terminal.reattachSession(shellId, { includeEnded: true }));
  const shell = earlier || (await terminal.spawnShell({ cwd: request?.cwd, env: request?.env, temporary: true }));
  if (!shell) throw new Error("The user did not allow a shell");
  return shell;
}

/** A tab's terminal, on a temporary shell. Unmounting it kills the shell. */
export function ShellTab({
  tab,
  terminal,
  appearance,
  terminalRef,
  dispatch,
}: TabScreenProps & { terminal: TerminalApi }): ReactElement {
  const [shell, setShell] = useState<TerminalHandle | null>(null);
  const [failure, setFailure] = useState("");
  const latest = useLatest(tab);
  const titleReset = useTitleReset(tab.id, dispatch);
  /** The tab is active during a command. For a shell with no marks, another foreground program is the only sign. */
  const seen = useRef({ hasCommand: false, hasJob: false });
  const report = useRef((change: Partial<Tab>, activity?: Partial<typeof seen.current>): void => {
    const { hasCommand, hasJob } = Object.assign(seen.current, activity);
    dispatch({ type: "report", id: tab.id, change: { ...change, isActive: hasCommand || hasJob } });
  }).current;

  useEffect(() => {
    let isGone = false;
    const starting = Promise.resolve().then(() => (isGone ? undefined : shellFor(terminal, latest.current)));
    starting
      .then(async (started) => {
        if (!started || isGone) return;
        setShell(started);
        report({ shellId: started.id });
        const listed = await terminal.attachSession(started.id, { tailBytes: 0 }).catch(() => null);
        let title: string | null = null;
        started.onStateChange(({ foregroundProcess: program, backgroundJob: job, hasNoJobs, waiting }) => {
          const hasJob = program !== null && listed?.command.endsWith(program) === false;
          if (program !== title) {
            titleReset.noteProgram(program ?? "");
            report({ title: program ?? "", program }, { hasJob });
          }
          // A host that cannot name the foreground program, as over SSH, cannot see jobs either.
          if (waiting === true) report({ job: program === null && !hasNoJobs ? "" : job });
          title = program;
        });
      })
      .catch((error) => setFailure(`The terminal could not start: ${sentence(error)}`));
    return () => {
      isGone = true;
      void ignorable(starting.then((started) => started && terminal.killSession(started.id).finally(started.detach)));
    };
  }, [terminal, latest, report, titleReset]);

  if (failure) return createElement("p", { className: "pstdio-panel-empty", role: "alert" }, failure);
  return createElement(Terminal, {
    ...appearance,
    ref: terminalRef,
    session: shell,
    autoFocus: terminalRef !== null,
    onTitleChange: (title) => title && report({ title: title.slice(0, TITLE_LENGTH) }),
    onSessionExit: () => report({ job: null }, { hasCommand: false, hasJob: false }),
    onCommand(command) {
      report({}, { hasCommand: command.phase === "start" });
      titleReset.noteCommand(command);
      appearance.onCommand?.(command);
    },
  });
}

import type { SessionState, TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";

/** A shell works for a moment after each key and each command. It gets this long to return to its prompt. */
const PROMPT_MS = 1000;

/** The first state for which `isSettled` holds, or else the latest. It is `undefined` if the shell has ended. */
function settledState(
  shell: TerminalHandle,
  isSettled: (state: SessionState) => boolean,
): Promise<SessionState | undefined> {
  return new Promise((resolve, reject) => {
    shell.onError(reject);
    shell.onExit(() => resolve(undefined));
    let latest: SessionState | undefined;
    shell.onStateChange((state) => {
      if (!latest) setTimeout(() => resolve(latest), PROMPT_MS);
      latest = state;
      if (isSettled(state)) resolve(state);
    });
  });
}

/** The name of a program that closing a shell would interrupt. It is `undefined` if the shell is known to be idle. */
export async function runningIn(terminal: TerminalApi, id: string): Promise<string | undefined> {
  const [info, shell] = await Promise.all([terminal.attachSession(id, { tailBytes: 0 }), terminal.reattachSession(id)]);
  if (!shell) return undefined;
  try {
    const isShellItself = (name: string | null): boolean =>
      name === null || info?.command.split(" ")[0]?.endsWith(name) === true;
    const state = await settledState(shell, (now) => now.waiting === true || !isShellItself(now.foregroundProcess));
    if (!state) return undefined;
    const { foregroundProcess, backgroundJob, hasNoJobs } = state;
    if (backgroundJob) return backgroundJob;
    // A script or an inner shell can have the shell's name and wait for input too. Only the marks tell them apart.
    const isAtPrompt = isShellItself(foregroundProcess) && (await shell.explain()).evidence === "marks";
    if (!isAtPrompt) return foregroundProcess ?? "a program";
    // A host that cannot name the foreground program, as over SSH, cannot see jobs either.
    return foregroundProcess === null && !hasNoJobs ? "perhaps a suspended or background job" : undefined;
  } finally {
    shell.detach();
  }
}

import type { SessionState, TerminalApi } from "@pstdio/sdk/terminal";

/** The names of the programs that closing a shell would interrupt. */
export async function runningIn(terminal: TerminalApi, id: string): Promise<string[]> {
  const shell = await terminal.reattachSession(id);
  if (!shell) return [];
  const state = await new Promise<SessionState>((resolve) => shell.onStateChange(resolve)).finally(shell.detach);
  return [state.foregroundProcess ?? "a program"];
}

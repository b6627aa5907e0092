import type { OpenRequest, Provider } from "@pstdio/contract";
import { textOf } from "@pstdio/plumbing/bytes";
import type { Sessions } from "../session/sessions.ts";

/** Longer than any path. */
const MAX_ANSWER_CHARS = 8192;

/** The program that is the user's shell on a device. */
export async function userShell(
  sessions: Sessions,
  provider: Provider,
  request: Pick<OpenRequest, "cwd" | "env">,
  signal: AbortSignal,
): Promise<string> {
  if (provider.userShell) return provider.userShell(request);
  if (request.env?.SHELL) return request.env.SHELL;
  if (provider.shell === "cmd") return "cmd.exe";
  // This command uses nothing from the guest's request, since nothing has been approved yet.
  const command = ["/bin/sh", "-c", 'printf %s "$SHELL"'];
  const session = sessions.create({ provider, request: { cols: 80, rows: 24, command, pty: false }, owner: signal });
  let answer = "";
  session.subscribe({
    data(chunk) {
      answer = (answer + textOf(chunk)).slice(0, MAX_ANSWER_CHARS);
      return undefined;
    },
  });
  await session.open();
  const { error } = await session.untilEnded(signal);
  if (error) throw error;
  return answer || "/bin/sh";
}

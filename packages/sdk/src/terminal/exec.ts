import type { ExecResult, HostCaller } from "@pstdio/contract";
import { ignorable, onAbort } from "@pstdio/rpc/internal/async";
import { randomId } from "@pstdio/rpc/internal/bytes";

export interface ExecOptions {
  /** `null` or absent means the host's default. */
  cwd?: string | null;
  /** Counted from the command's start, after any approval. The default is 10 minutes. */
  timeoutMs?: number;
  /** Kills the command. The call then resolves with the output so far and `cancelled: true`. */
  signal?: AbortSignal;
}

export function execOn(link: HostCaller): (command: string, options?: ExecOptions) => Promise<ExecResult | null> {
  return async (command, { cwd, timeoutMs, signal } = {}) => {
    if (signal?.aborted) return { output: "", exitCode: null, timedOut: false, cancelled: true };
    const id = randomId();
    const result = link.call("terminal.exec", { id, command, cwd, timeoutMs });
    // Cancelling the call itself would lose the output.
    return result.finally(onAbort(signal, () => void ignorable(link.call("terminal.cancel", { id }))));
  };
}

import type { ExecRecord, ExecResult } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import type { Approvals, Asker, Verdict } from "../approvals/approvals.ts";
import { type Command, commandText } from "../approvals/command.ts";
import type { Clock } from "../clock.ts";
import { type ExecEnding, STORED_COMMAND_CHARS, type Store } from "../history/store.ts";

export interface ExecParts {
  approvals: Approvals;
  clock: Clock;
  registry: { store: Store };
}

/** Records a command without its variables and its input. It gives the function that records how it ended. */
export function recordCommand(
  { clock, registry }: ExecParts,
  { grant: { appId } }: Asker,
  request: Command,
  outcome: ExecRecord["outcome"],
): (ending: ExecEnding) => void {
  const line = "line" in request ? request.line : commandText({ ...request, env: {} });
  const [command, cwd = null] = [line.slice(0, STORED_COMMAND_CHARS), request.cwd?.slice(0, STORED_COMMAND_CHARS)];
  return registry.store.execs.add({ appId, at: clock.now(), command, cwd, outcome });
}

/** Asks whether a command may run, and records it if it may not, or if the app withdraws it. */
export async function approveOrRecord(
  host: ExecParts,
  asker: Asker,
  request: Command,
  signal: AbortSignal,
): Promise<Verdict> {
  const verdict = await host.approvals.approve(asker, request, signal).catch((error) => {
    recordCommand(
      host,
      asker,
      request,
      isRpcError(error, "denied") ? "denied" : signal.aborted ? "cancelled" : "failed",
    );
    throw error;
  });
  if (verdict === "denied") recordCommand(host, asker, request, "denied");
  return verdict;
}

export function endingOf({ exitCode, timedOut, cancelled }: ExecResult): ExecEnding {
  if (timedOut || cancelled) return { outcome: timedOut ? "timed-out" : "cancelled" };
  return { outcome: "exited", ...(exitCode !== null && { exitCode }) };
}

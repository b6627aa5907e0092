import {
  EXEC_TIMEOUT_MS,
  type ExecResult,
  MAX_EXEC_OUTPUT_BYTES,
  OUTPUT_WINDOW_BYTES,
  type Pipe,
  SHORT_KILL_GRACE_MS,
} from "@pstdio/contract";
import { childController, onAbort } from "@pstdio/plumbing/async";
import { RpcError, type StreamSender, sendStream } from "@pstdio/rpc";
import { DEFAULT_SIZE } from "@pstdio/terminal-rules/session";
import { coveredRequest, writtenRequest } from "../../approvals/coverage.ts";
import type { Clock } from "../../clock.ts";
import { pipeWriter, requirePipes } from "../../session/pipes.ts";
import type { Session } from "../../session/session.ts";
import type { Sessions } from "../../session/sessions.ts";
import { approveOrRecord, type ExecParts, endingOf, recordCommand } from "../../timeline/exec-records.ts";
import type { Gate } from "../gate.ts";
import { ExecInput } from "./input.ts";
import { ExecOutput } from "./output.ts";

const CANCELLED = new RpcError("aborted", "The command was cancelled");

/** What is left of one message beside the longest `output`, even if JSON spends six bytes on each byte. */
const MAX_STDERR_BYTES = MAX_EXEC_OUTPUT_BYTES / 4;

/** Serves `terminal.exec`: the approval, and then one command from its start to its end. */
export function serveExec(gate: Gate, host: ExecParts & { sessions: Sessions }): void {
  const { sessions } = host;
  const commands = new Map<string, { life: AbortController; input: ExecInput | undefined }>();

  gate.serve("terminal.exec", async (params, context) => {
    const { id, command: line, cwd, env = {}, timeoutMs = EXEC_TIMEOUT_MS } = params;
    const provider = gate.device("programs");
    const pipes: Pipe[] = [];
    if (params.input) pipes.push("stdin");
    if (params.stderr) pipes.push("stderr");
    requirePipes(provider, { pipes });
    if (commands.has(id)) throw new RpcError("invalid", "id must not be that of a command in progress");
    const claim = gate.take("commands");
    const forget = (): void => {
      commands.delete(id);
      claim.release();
    };
    const life = childController(gate.scope("terminal"), context.signal);
    let stream: StreamSender | undefined;
    let input: ExecInput | undefined;
    let recordEnd: ReturnType<typeof recordCommand> | undefined;
    try {
      if (params.follow) stream = sendStream(gate.peer, { id, window: OUTPUT_WINDOW_BYTES });
      input = params.input && new ExecInput(params.input);
      commands.set(id, { life, input });
      const dialect = provider.shell ?? "posix";
      const where = { ...(cwd && { cwd }), ...(Object.keys(env).length > 0 && { env }) };
      const command = { provider, line, input: params.input, ...where };
      const verdict = await approveOrRecord(host, gate, command, life.signal);
      if (verdict === "denied") return null;
      recordEnd = recordCommand(host, gate, command, "started");
      life.signal.throwIfAborted();
      const shell = (verdict === "covered" ? coveredRequest : writtenRequest)(line, dialect);
      const request = { ...DEFAULT_SIZE, pty: false, ...(pipes.length > 0 && { pipes }), ...where, ...shell };
      const session = sessions.create({ provider, request, owner: life.signal });
      if (stream) session.subscribe({ data: pipeWriter(stream) });
      input?.sendTo(session);
      const result = await run(session, sessions.clock, timeoutMs);
      recordEnd(endingOf(result));
      return result;
    } catch (error) {
      recordEnd?.({ outcome: life.signal.aborted ? "cancelled" : "failed" });
      if (error !== CANCELLED) throw error;
      return { output: "", ...(params.stderr && { stderr: "" }), exitCode: null, timedOut: false, cancelled: true };
    } finally {
      input?.sendTo(undefined);
      life.abort();
      stream?.end();
      // Output that the guest has yet to take is held in memory, so the command counts until that has gone.
      if (stream) onAbort(stream.signal, forget);
      else forget();
    }
  });

  gate.serve("terminal.feed", ({ id, data }) => {
    const { input, life } = commands.get(id) ?? {};
    // A program still runs during its grace, but a guest that has lost it may give it nothing more.
    if (!input || life?.signal.aborted) return false;
    return gate.admitInput(data, (bytes) => input.add(bytes));
  });

  gate.serve("terminal.cancel", ({ id }) => {
    commands.get(id)?.life.abort(CANCELLED);
    return null;
  });
}

async function run(session: Session, clock: Clock, timeoutMs: number): Promise<ExecResult> {
  const output = new ExecOutput(MAX_EXEC_OUTPUT_BYTES);
  const stderr = session.request.pipes?.includes("stderr") ? new ExecOutput(MAX_STDERR_BYTES) : undefined;
  const printed = (): Pick<ExecResult, "output" | "stderr" | "truncated"> => ({
    output: output.finish(),
    ...(stderr && { stderr: stderr.finish() }),
    ...((output.isCut || stderr?.isCut) && { truncated: true }),
  });
  let timedOut = false;
  let cancelTimeout: (() => void) | undefined;
  session.subscribe({
    opened() {
      cancelTimeout = clock.after(timeoutMs, () => {
        timedOut = !session.owner?.aborted;
        void session.kill("SIGHUP", SHORT_KILL_GRACE_MS);
      });
    },
    data: (chunk, pipe) => void ((pipe && stderr) ?? output).push(chunk),
  });
  void session.open();

  const { exit, error } = await session.ended;
  cancelTimeout?.();
  const cancelled = !timedOut && session.owner?.aborted === true;
  if (timedOut || cancelled) {
    // The shell has gone, but the result must wait until its children have been killed too.
    await session.kill();
    return { ...printed(), exitCode: null, timedOut, cancelled };
  }
  if (error) throw error;
  return { ...printed(), exitCode: exit.code, timedOut, cancelled };
}

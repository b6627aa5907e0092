import { EXEC_TIMEOUT_MS, type ExecResult, MAX_EXEC_OUTPUT_BYTES, MAX_RUNNING_COMMANDS } from "@pstdio/contract";
import { childController } from "@pstdio/plumbing/async";
import { ByteQueue, fromCharacterStart, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import type { Approvals } from "../../approvals/approvals.ts";
import { coveredRequest, writtenRequest } from "../../approvals/coverage.ts";
import type { SessionOptions } from "../../session/session.ts";
import type { Sessions } from "../../session/sessions.ts";
import type { Gate } from "../gate.ts";

const CANCELLED = new RpcError("aborted", "The command was cancelled");

/** Serves `terminal.exec`: the approval, and then one command from its start to its end. */
export function serveExec(gate: Gate, sessions: Sessions, approvals: Approvals): void {
  const commands = new Map<string, AbortController>();

  gate.serve("terminal.exec", async (params, context) => {
    const { id, command: line, cwd, timeoutMs = EXEC_TIMEOUT_MS } = params;
    const provider = gate.device("programs");
    if (commands.has(id)) throw new RpcError("invalid", "id must not be that of a command in progress");
    if (commands.size >= MAX_RUNNING_COMMANDS) {
      throw new RpcError("busy", `Too many commands in progress: at most ${MAX_RUNNING_COMMANDS}`);
    }
    const life = childController(gate.scope("terminal"), context.signal);
    commands.set(id, life);
    try {
      const dialect = provider.shell ?? "posix";
      const folder = cwd ? { cwd } : {};
      const verdict = await approvals.approve(gate, { provider, line, ...folder }, life.signal);
      if (verdict === "denied") return null;
      life.signal.throwIfAborted();
      const shell = (verdict === "covered" ? coveredRequest : writtenRequest)(line, dialect);
      const request = { cols: 80, rows: 24, pty: false, ...folder, ...shell };
      return await run(sessions, { provider, request, owner: life.signal }, timeoutMs);
    } catch (error) {
      if (error !== CANCELLED) throw error;
      return { output: "", exitCode: null, timedOut: false, cancelled: true };
    } finally {
      commands.delete(id);
      life.abort();
    }
  });

  gate.serve("terminal.cancel", ({ id }) => {
    commands.get(id)?.abort(CANCELLED);
    return null;
  });
}

async function run(sessions: Sessions, options: SessionOptions, timeoutMs: number): Promise<ExecResult> {
  const session = sessions.create(options);
  const output = new ExecOutput();
  let timedOut = false;
  let cancelTimeout: (() => void) | undefined;
  session.subscribe({
    opened() {
      cancelTimeout = sessions.clock.after(timeoutMs, () => {
        timedOut = !options.owner?.aborted;
        void session.kill();
      });
    },
    data: (chunk) => void output.push(chunk),
  });
  void session.open();

  const { exit, error } = await session.ended;
  cancelTimeout?.();
  const cancelled = !timedOut && options.owner?.aborted === true;
  if (timedOut || cancelled) {
    // The shell has gone, but the result must wait until its children have been killed too.
    await session.kill();
    return { ...output.finish(), exitCode: null, timedOut, cancelled };
  }
  if (error) throw error;
  return { ...output.finish(), exitCode: exit.code, timedOut, cancelled };
}

const HALF = MAX_EXEC_OUTPUT_BYTES / 2;

/** The beginning and the end of a command's output, however much there is. */
class ExecOutput {
  readonly #head = new ByteQueue();
  readonly #tail = new ByteQueue();
  #total = 0;

  push(chunk: Uint8Array): void {
    this.#total += chunk.length;
    const room = HALF - this.#head.length;
    if (room > 0) this.#head.push(chunk.subarray(0, room));
    if (chunk.length > room) this.#tail.push(chunk.subarray(room));
    if (this.#tail.length > HALF) this.#tail.take(this.#tail.length - HALF);
  }

  /** Call it once, at the end. */
  finish(): Pick<ExecResult, "output" | "truncated"> {
    if (this.#total <= MAX_EXEC_OUTPUT_BYTES) {
      this.#head.push(this.#tail.peek());
      return { output: textOf(this.#head.peek()) };
    }
    const head = new WholeCharacters().push(this.#head.peek());
    const tail = fromCharacterStart(this.#tail.peek());
    const omitted = this.#total - head.length - tail.length;
    return { output: `${textOf(head)}\n[${omitted} bytes omitted]\n${textOf(tail)}`, truncated: true };
  }
}

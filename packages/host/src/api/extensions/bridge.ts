import { OUTPUT_WINDOW_BYTES, type TerminalSessionRequest, type TerminalSessionResult } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import { RpcError, type StreamSender, sendStream } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { HostLimits, Shares } from "../../limits.ts";
import { watchForeground } from "../../session/foreground.ts";
import type { Session } from "../../session/session.ts";
import type { Sessions } from "../../session/sessions.ts";
import type { Gate } from "../gate.ts";
import { Uploads } from "../uploads.ts";
import { reportFailure } from "./event-feed.ts";

/**
 * How many ids of finished sessions are remembered, so that input which was sent just before an exit is not an error.
 */
const REMEMBERED_IDS = 1024;

/** Serves `terminal.session`: six operations, on the sessions that this guest opened. */
export function serveBridge(
  gate: Gate,
  { sessions, limits, shares }: { sessions: Sessions; limits: HostLimits; shares: Shares },
): void {
  const quota = limits.bridgeSessions;
  const held = new Map<string, { session: Session; stream: StreamSender }>();
  const finished = new Set<string>();
  const uploads = new Uploads(gate, sessions);

  function checkQuota(): void {
    if ([...held.values()].filter(({ session }) => !session.hasEnded).length >= quota) {
      throw new RpcError("busy", `A guest may have at most ${quota} sessions: kill one first`);
    }
    if (held.size >= 2 * quota) {
      throw new RpcError("busy", "Too many ended sessions have unread output or are still closing");
    }
  }

  async function open(request: TerminalSessionRequest, signal: AbortSignal): Promise<TerminalSessionResult> {
    const provider = gate.device(request.command ? "programs" : "terminal");
    checkQuota();
    // Check one share before taking from the other, so that a refusal leaves nothing taken.
    shares.streams.check(gate.grant.appId);
    const [live, streaming] = [gate.take("bridgeSessions"), gate.take("streams")];
    const session = sessions.create({ provider, request, owner: gate.scope("terminal.session") });
    session.subscribe({ end: live.release });
    const { id } = session;
    const stream = sendStream(gate.peer, { id, window: OUTPUT_WINDOW_BYTES, held: true });
    const pass = (chunk?: Uint8Array): Promise<unknown> | undefined => {
      let sent: Promise<unknown> | undefined;
      for (const piece of session.marks.split(chunk)) {
        if ("mark" in piece) stream.post({ kind: "mark", mark: piece.mark });
        else sent = stream.write(piece);
      }
      return sent;
    };
    session.subscribe({
      opened: () => void pass(),
      data: pass,
      end: ({ exit, error }) => (error ? stream.fail(error) : stream.end(exit)),
    });
    watchForeground(session, sessions.clock, stream.post, stream.post);

    held.set(id, { session, stream });
    onAbort(stream.signal, async () => {
      await session.kill();
      held.delete(id);
      streaming.release();
      finished.add(id);
      if (finished.size > REMEMBERED_IDS) finished.delete(finished.values().next().value as string);
    });

    const stopWatching = onAbort(signal, () => stream.abort(signal.reason));
    try {
      const { answersQueries } = await session.open();
      const { windowsBuild } = provider;
      return {
        operation: "open",
        sessionId: id,
        ...(windowsBuild && { windowsBuild }),
        ...(answersQueries && { answersQueries }),
      };
    } catch (error) {
      stream.abort(error as Error);
      throw error;
    } finally {
      stopWatching();
    }
  }

  gate.serve("terminal.session", (params, context) => {
    if (params.operation === "open") return open(params.request, context.signal);
    const entry = held.get(params.sessionId);
    if (params.operation === "upload") {
      if (!entry) throw new RpcError("closed", "This guest has no such session");
      const taken = uploads.take(entry.session, params.step, gate.scope("terminal.session"));
      return taken.then((result) => ({ operation: "upload", ...result }));
    }
    const accepted = { operation: params.operation, accepted: true } as const;
    if (!entry) {
      if (finished.has(params.sessionId)) return accepted;
      throw new RpcError("closed", "This guest has no such session");
    }
    const { session, stream } = entry;
    switch (params.operation) {
      case "kill":
        return session.kill(params.signal).then(() => accepted);
      case "subscribe":
        stream.start();
        break;
      case "write":
        gate.admitInput(inputBytes(params.data), (bytes) => session.write(bytes)).catch(reportFailure(stream.post));
        break;
      case "resize":
        session.resize(params.cols, params.rows).catch(reportFailure(stream.post));
        break;
    }
    return accepted;
  });
}

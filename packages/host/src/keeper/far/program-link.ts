import { KEEPER_TIMEOUT_MS, MAX_CHUNK_BYTES, MAX_UNSENT_BYTES, type Provider } from "@pstdio/contract";
import { ignorable, nextTurn } from "@pstdio/plumbing/async";
import { ByteQueue, textOf } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { byteTransport, closeOnSilence, createPeer, isRpcError, type Peer } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../../clock.ts";
import type { Ending } from "../../session/fan-out.ts";
import { requirePipes } from "../../session/pipes.ts";
import { Session } from "../../session/session.ts";
import { greet } from "./guest-lines.ts";

const DEFAULT_COMMAND = ["pstdio-term", "stdio"];
/** How much of the program's stderr is quoted when it ends. */
const QUOTED_CHARS = 500;
/** After this much output, other work gets a turn, so that a device that floods cannot hold up the host. */
const TURN_BYTES = 64 * 1024;

/** What a host's links have in common. */
export interface LinkParts {
  clock: Clock;
  /** Fires when the host is disposed of. */
  signal: AbortSignal;
  /** The programs that serve the links, until their devices have let them go. */
  programs: Set<Session>;
}

/** Starts `pstdio-term stdio` on a device, and gives the link to it. The program ends with the link, or with `owner`. */
export async function openLink(provider: Provider, { clock, programs }: LinkParts, owner: AbortSignal): Promise<Peer> {
  const command = typeof provider.keeper === "object" ? [...provider.keeper.command] : DEFAULT_COMMAND;
  const pipes = provider.pipes?.includes("stderr") ? (["stdin", "stderr"] as const) : (["stdin"] as const);
  const request = { command, cols: 80, rows: 24, pty: false, pipes: [...pipes] };
  requirePipes(provider, request);
  const session = new Session({ provider, request, owner }, clock);
  programs.add(session);
  void ignorable(session.released.finally(() => programs.delete(session)));
  const link = linkOn(session);
  try {
    await session.open().catch((error) => {
      if (!isRpcError(error, "invalid")) throw error;
      throw new Error(`${error.message}. Install Node and @pstdio/cli there, or set keeper.command`);
    });
    const greeted = greet(link);
    if (!(await settlesWithin(clock, KEEPER_TIMEOUT_MS, greeted)))
      throw new Error(`its program did not answer within ${KEEPER_TIMEOUT_MS / 1000} s`);
    await greeted.catch((error) => {
      throw new Error(`its program is not a "pstdio-term stdio" that this host can use: ${messageOf(error)}`);
    });
    return closeOnSilence(link);
  } catch (error) {
    link.close();
    throw error;
  }
}

function linkOn(session: Session): Peer {
  let [complaint, sinceTurn] = ["", 0];
  const causeOf = ({ exit, error }: Ending): Error => {
    const said = complaint.trim() && `, and said ${JSON.stringify(complaint.trim())}`;
    return error ?? new Error(`it ended with ${exit.signal ?? `code ${exit.code}`}${said}`);
  };
  return createPeer(
    byteTransport({
      send: writerTo(session),
      listen: (onBytes, onClose) =>
        session.subscribe({
          data(chunk, pipe) {
            if (pipe) complaint = (complaint + textOf(chunk)).slice(0, QUOTED_CHARS);
            else onBytes(chunk);
            sinceTurn += chunk.length;
            if (sinceTurn < TURN_BYTES) return undefined;
            sinceTurn = 0;
            return nextTurn();
          },
          end: (ending) => onClose(causeOf(ending)),
        }),
      close: () => session.close(),
    }),
  );
}

/** A session's own queue is too short for a link, which carries whole inputs of many sessions with their framing. */
function writerTo(session: Session): (bytes: Uint8Array) => void {
  const unsent = new ByteQueue();
  let isWriting = false;
  async function drain(): Promise<void> {
    isWriting = true;
    while (unsent.length > 0) await session.write(unsent.take(MAX_CHUNK_BYTES));
    isWriting = false;
  }
  return (bytes) => {
    if (unsent.length > MAX_UNSENT_BYTES) throw new Error("its program is not reading");
    unsent.push(bytes);
    // After a failed write nothing more is written, since it would begin in the middle of a message. The link then
    // ends with the program, whose exit says more than the write did, or else by its silence.
    if (!isWriting) void ignorable(drain());
  };
}

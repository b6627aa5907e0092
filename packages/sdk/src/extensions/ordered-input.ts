import { type HostCaller, MAX_QUEUED_INPUT_BYTES, type TerminalSessionOperation } from "@pstdio/contract";
import { INPUT_PIECE_LENGTH, inputBytes, pieces } from "@pstdio/contract/internal";
import { RpcError } from "@pstdio/rpc";

type Input = Extract<TerminalSessionOperation, { operation: "write" | "resize" }>;

/** Sends input at once, except that a large write goes in pieces and the session's later input waits behind it. */
export function orderedInput(host: HostCaller): (input: Input) => Promise<unknown> {
  const tails = new Map<string, Promise<unknown>>();

  async function sendInPieces(input: Input, turn: Promise<unknown> | undefined): Promise<unknown> {
    const bytes = input.operation === "write" ? inputBytes(input.data) : undefined;
    if (bytes && bytes.length > MAX_QUEUED_INPUT_BYTES) {
      throw new RpcError("invalid", `A write may be at most ${MAX_QUEUED_INPUT_BYTES} bytes, got ${bytes.length}`);
    }
    if (turn) await turn;
    if (!bytes) return host.call("terminal.session", input);
    let result: unknown;
    // One at a time: if the host refuses a piece, the rest must not arrive without it.
    for (const data of pieces(bytes, INPUT_PIECE_LENGTH)) {
      result = await host.call("terminal.session", { operation: "write", sessionId: input.sessionId, data });
    }
    return result;
  }

  return (input) => {
    const { sessionId } = input;
    const turn = tails.get(sessionId);
    const isLarge = input.operation === "write" && input.data?.length > INPUT_PIECE_LENGTH;
    if (!turn && !isLarge) return host.call("terminal.session", input);

    const sent = sendInPieces(input, turn);
    const tail = Promise.allSettled([turn, sent]).then(() => {
      if (tails.get(sessionId) === tail) tails.delete(sessionId);
    });
    tails.set(sessionId, tail);
    return sent;
  };
}

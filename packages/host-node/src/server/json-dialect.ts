import { type Exit, MAX_QUEUED_INPUT_BYTES, MAX_QUEUED_INPUTS, type TerminalSessionRequest } from "@pstdio/contract";
import { parse, socketMessage } from "@pstdio/contract/schemas";
import { onAbort } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { type BridgeSession, createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { CLOSE, type GuestSocket } from "./guest-socket.ts";

type ServerMessage =
  | { type: "open"; sessionId: string }
  | { type: "data"; chunk: string }
  | { type: "title"; title: string }
  | { type: "error"; message: string }
  | ({ type: "exit" } & Exit);

type Input = (session: BridgeSession) => void;

type Phase =
  { kind: "idle" } | { kind: "opening"; inputs: Input[]; bytes: number } | { kind: "open"; session: BridgeSession };

/** Serves the JSON protocol, in which one socket carries one session of a guest. */
export function speakJson(socket: GuestSocket, peer: Peer): void {
  let phase: Phase = { kind: "idle" };

  /** Resolves once the operating system has taken the message. Waiting for this is what slows a fast program. */
  const send = (message: ServerMessage): Promise<unknown> =>
    new Promise((resolve) => socket.send(JSON.stringify(message), resolve));
  const report = (error: unknown): void => void send({ type: "error", message: messageOf(error) });

  function fail(how: "refused" | "failed", error: unknown): void {
    report(error);
    socket.close(CLOSE[how], how);
  }

  async function open(request: TerminalSessionRequest): Promise<void> {
    const inputs: Input[] = [];
    phase = { kind: "opening", inputs, bytes: 0 };
    const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession(request);
    phase = { kind: "open", session };
    send({ type: "open", sessionId: session.id });
    session.onError(({ message }) => send({ type: "error", message }));
    session.onTitle((title) => send({ type: "title", title }));
    session.onData((chunk) => send({ type: "data", chunk: Buffer.from(chunk).toString("base64") }));
    session.onExit(({ code, signal }) => {
      send({ type: "exit", code, signal });
      socket.close(CLOSE.normal, "exited");
    });
    for (const input of inputs) input(session);
  }

  function apply(input: Input, bytes = 0): void {
    if (phase.kind === "open") input(phase.session);
    if (phase.kind !== "opening") return;
    phase.bytes += bytes;
    if (phase.inputs.push(input) > MAX_QUEUED_INPUTS || phase.bytes > MAX_QUEUED_INPUT_BYTES) {
      const limit = `${MAX_QUEUED_INPUTS} messages and ${MAX_QUEUED_INPUT_BYTES} bytes`;
      throw new RpcError("invalid", `at most ${limit} of input may wait for the session to open`);
    }
  }

  function receive(text: string): void {
    const message = parse(socketMessage, parseJson(text), "the message");
    if (message.type === "open") {
      if (phase.kind !== "idle") throw new RpcError("invalid", "a socket has one session: open another socket");
      open(message.request).catch((error) => fail(isRpcError(error, "denied") ? "refused" : "failed", error));
    } else if (message.type === "write") {
      const bytes = Buffer.from(message.data, "base64");
      apply((session) => session.write(bytes), bytes.length);
    } else if (message.type === "resize") {
      apply((session) => session.resize(message.cols, message.rows));
    } else {
      apply((session) => session.kill(message.signal).catch(report));
    }
  }

  onAbort(peer.signal, () => {
    // Once there is a session, it reports the lost connection itself.
    if (phase.kind === "idle") fail("failed", peer.signal.reason);
  });
  socket.onFrameFault = (message) => send({ type: "error", message });
  socket.on("message", (data, isBinary) => {
    if (socket.ending.aborted) return;
    try {
      if (isBinary)
        throw new RpcError("invalid", "a message must be JSON text; binary needs the subprotocol pstdio.rpc");
      receive(data.toString());
    } catch (error) {
      fail("refused", error);
    }
  });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new RpcError("invalid", "a message must be valid JSON");
  }
}

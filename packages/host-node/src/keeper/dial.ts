import { connect, type Socket } from "node:net";
import { type Grant, SILENCE_TIMEOUT_MS } from "@pstdio/contract";
import { childController, Handlers, unlessAborted } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { type CallOptions, createPeer, isRpcError, onSilence, type Peer, RpcError } from "@pstdio/rpc";
import { isSameSecret } from "../same-secret.ts";
import type { Address, KeeperFolder } from "./folder.ts";
import { GREETING_VERSION, readGreeting, sendGreeting, transportAfterGreeting } from "./greeting.ts";
import { isSocketInPlace } from "./socket-path.ts";

/** What a dead keeper's socket gives, or that of one that is just leaving. */
const NOBODY_THERE = ["ENOENT", "ECONNREFUSED", "ENOTSOCK", "ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"];

/** Who wants a connection. The attempt ends when `signal` fires. */
export interface Caller {
  grant: Grant;
  signal?: AbortSignal | undefined;
}

interface Dialling extends Caller {
  willSpawn: boolean;
  /** The keeper's end of the connection closed with no word from it. */
  onDeath(address: Address): void;
  /** Is given the `buildName` of the keeper that has answered. */
  onBuild(build: unknown, address: Address): void;
  /** Whether a call only listens, and so goes on waiting while the keeper is silent. */
  listens(method: string, params: unknown): boolean;
}

/** A connection to the keeper, or `undefined` if none is listening. */
export async function dial(
  folder: KeeperFolder,
  { grant, signal, willSpawn, onDeath, onBuild, listens }: Dialling,
): Promise<Peer | undefined> {
  signal?.throwIfAborted();
  const address = folder.read();
  if (!address || !isSocketInPlace(address.socket)) return undefined;
  const socket = connect(address.socket).on("error", () => {});
  try {
    sendGreeting(socket, { version: GREETING_VERSION, secret: address.secret, grant, willSpawn });
    const reply = await unlessAborted(readGreeting(socket, SILENCE_TIMEOUT_MS), signal);
    if (!reply) return void socket.destroy();
    if (isSameSecret(reply.countersign, address.countersign)) {
      onBuild(reply.build, address);
      return peerOn(socket, address, listens, () => folder.isPublished() && onDeath(address));
    }
    throw new Error(typeof reply.refusal === "string" ? reply.refusal : "something else answers on its socket");
  } catch (error) {
    socket.destroy();
    signal?.throwIfAborted();
    if (NOBODY_THERE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    // A new keeper took the socket's path after the address was read.
    if (folder.read()?.secret !== address.secret) return undefined;
    const reason = isRpcError(error, "timeout") ? "silent" : undefined;
    throw new RpcError(
      "unavailable",
      `Cannot reach the keeper (process ${address.pid}): ${messageOf(error)}`,
      undefined,
      reason,
    );
  }
}

/**
 * Only a call that is still open keeps the host's process alive. A keeper that goes silent, as one that is stopped does,
 * keeps its connection, so that its handles carry on when it wakes. Meanwhile the calls that want an answer reject.
 */
function peerOn(socket: Socket, { pid }: Address, listens: Dialling["listens"], onDeath: () => void): Peer {
  const transport = transportAfterGreeting(socket);
  const peer = createPeer({
    ...transport,
    listen: (onMessage, onClose) =>
      transport.listen(onMessage, (reason) => {
        if (!peer.signal.aborted && !isRpcError(reason)) onDeath();
        onClose(new Error(`Lost the keeper: ${reason?.message ?? "its process has ended"}`));
      }),
  });
  const silences = new Handlers<[]>();
  onSilence({ ...peer }, () => void silences.emit());

  const { call } = peer;
  const silence = new RpcError("unavailable", `The keeper (process ${pid}) does not answer`, undefined, "silent");
  let open = 0;
  socket.unref();
  peer.call = async <Result>(method: string, params?: unknown, options?: CallOptions<Result>) => {
    const asking = childController(options?.signal);
    const stopWatching = listens(method, params) ? undefined : silences.add(() => asking.abort(silence));
    if (open++ === 0) socket.ref();
    try {
      return await call(method, params, { ...options, signal: asking.signal });
    } catch (error) {
      throw asking.signal.reason === silence ? silence : error;
    } finally {
      stopWatching?.();
      asking.abort(null);
      if (--open === 0) socket.unref();
    }
  };
  return peer;
}

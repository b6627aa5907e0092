import { connect, type Socket } from "node:net";
import type { Grant } from "@pstdio/contract";
import { type CallOptions, createPeer, isRpcError, type Peer, RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { isSameSecret } from "../same-secret.ts";
import type { Address, KeeperFolder } from "./folder.ts";
import { GREETING_VERSION, readGreeting, sendGreeting, transportAfterGreeting } from "./greeting.ts";
import { isSocketInPlace } from "./socket-path.ts";

/** What a dead keeper's socket gives, or that of one that is just leaving. */
const NOBODY_THERE = ["ENOENT", "ECONNREFUSED", "ENOTSOCK", "ECONNRESET", "EPIPE", "ERR_STREAM_PREMATURE_CLOSE"];

interface Dialling {
  grant: Grant;
  willSpawn: boolean;
  /** The keeper's end of the connection closed with no word from it. */
  onDeath(address: Address): void;
}

/** A connection to the keeper, or `undefined` if none is listening. */
export async function dial(folder: KeeperFolder, { grant, willSpawn, onDeath }: Dialling): Promise<Peer | undefined> {
  const address = folder.read();
  if (!address || !isSocketInPlace(address.socket)) return undefined;
  const socket = connect(address.socket).on("error", () => {});
  try {
    sendGreeting(socket, { version: GREETING_VERSION, secret: address.secret, grant, willSpawn });
    const reply = await readGreeting(socket);
    if (!reply) return void socket.destroy();
    if (isSameSecret(reply.countersign, address.countersign))
      return peerOn(socket, () => folder.isPublished() && onDeath(address));
    throw new Error(typeof reply.refusal === "string" ? reply.refusal : "something else answers on its socket");
  } catch (error) {
    socket.destroy();
    if (NOBODY_THERE.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    // A new keeper took the socket's path after the address was read.
    if (folder.read()?.secret !== address.secret) return undefined;
    throw new RpcError("unavailable", `Cannot reach the keeper (process ${address.pid}): ${messageOf(error)}`);
  }
}

/** Only a call that is still open keeps the host's process alive. */
function peerOn(socket: Socket, onDeath: () => void): Peer {
  const transport = transportAfterGreeting(socket);
  const peer: Peer = createPeer({
    ...transport,
    listen: (onMessage, onClose) =>
      transport.listen(onMessage, (reason) => {
        if (!peer.signal.aborted && !isRpcError(reason)) onDeath();
        onClose(new Error(`Lost the keeper: ${reason?.message ?? "its process has ended"}`));
      }),
  });
  const { call } = peer;
  let open = 0;
  socket.unref();
  peer.call = <Result>(method: string, params?: unknown, options?: CallOptions<Result>) => {
    const result = call(method, params, options);
    const settled = (): void => void (--open === 0 && socket.unref());
    if (open++ === 0) socket.ref();
    result.then(settled, settled);
    return result;
  };
  return peer;
}

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import type { Grant } from "@pstdio/contract";
import { grant as grantSchema, parse } from "@pstdio/contract/schemas";
import { messageOf } from "@pstdio/plumbing/errors";
import type { Transport } from "@pstdio/rpc";
import { isSameSecret } from "../same-secret.ts";
import { buildName } from "./build-name.ts";
import type { Address, KeeperFolder } from "./folder.ts";
import { GREETING_VERSION, readGreeting, sendGreeting, transportAfterGreeting } from "./greeting.ts";
import { freshSocketPath, isSocketInPlace, removeShortFolder } from "./socket-path.ts";

export interface Listener {
  /** Returns `false` once something, such as a cleaner of `/tmp`, has removed the socket or the address. */
  isReachable(): boolean;
  /** Stops accepting connections. Those that are open stay open. */
  close(): void;
}

export type Admit = (transport: Transport, grant: Grant, willSpawn: boolean) => void;

const SECRET_BYTES = 32;

/** Listens with a new secret, and then publishes the address. The caller holds the keeper's lock. */
export async function listen(folder: KeeperFolder, admit: Admit): Promise<Listener> {
  const stale = folder.read();
  if (stale) removeShortFolder(stale.socket);
  rmSync(folder.address, { force: true });

  const newSecret = (): string => randomBytes(SECRET_BYTES).toString("hex");
  const address = { pid: process.pid, socket: freshSocketPath(folder), secret: newSecret(), countersign: newSecret() };
  let isClosed = false;
  const server: Server = createServer((socket) => {
    socket.on("error", () => {});
    void greet(socket, address, admit, () => isClosed);
  });
  const close = (): void => {
    if (isClosed) return;
    isClosed = true;
    server.close();
    rmSync(folder.address, { force: true });
    removeShortFolder(address.socket);
  };
  try {
    await once(server.listen(address.socket), "listening");
    folder.write(address);
  } catch (error) {
    close();
    throw error;
  }
  // If accepting fails, only that one connection is lost.
  server.on("error", () => {});
  return { close, isReachable: () => isSocketInPlace(address.socket) && folder.read()?.secret === address.secret };
}

async function greet(socket: Socket, address: Address, admit: Admit, isClosed: () => boolean): Promise<void> {
  try {
    const hello = await readGreeting(socket);
    if (!hello || isClosed()) return void socket.destroy();
    if (!isSameSecret(hello.secret, address.secret)) throw new Error("the secret is wrong");
    if (typeof hello.version !== "number" || hello.version > GREETING_VERSION)
      throw new Error(`it speaks version ${GREETING_VERSION}, not ${hello.version}`);
    const grant = parse(grantSchema, hello.grant, "grant");
    sendGreeting(socket, { countersign: address.countersign, build: buildName() });
    admit(transportAfterGreeting(socket), grant, hello.willSpawn === true);
  } catch (error) {
    sendGreeting(socket, { refusal: messageOf(error) });
    socket.destroySoon();
  }
}

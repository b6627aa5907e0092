import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type Grant, MAX_MESSAGE_BYTES, MAX_SOCKETS } from "@pstdio/contract";
import type { Guest, Host } from "@pstdio/host";
import { webSocketTransport } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { WebSocketServer } from "ws";
import { CLOSE, GuestSocket } from "./guest-socket.ts";
import { chooseProtocol, RPC_PROTOCOL } from "./handshake.ts";
import { speakJson } from "./json-dialect.ts";
import { Refusal } from "./refusal.ts";

/** How long clients get to answer the server's goodbye before they are cut off. */
const GOODBYE_MS = 1000;

/** Makes a guest of each request that is admitted, for as long as its socket lasts. */
export class Route {
  readonly #host: Host;
  readonly #admit: (request: IncomingMessage) => Promise<Grant>;
  readonly #waiting = new Set<Duplex>();
  readonly #disposals = new Set<Promise<unknown>>();
  readonly #sockets = new WebSocketServer({
    noServer: true,
    WebSocket: GuestSocket,
    maxPayload: MAX_MESSAGE_BYTES,
    perMessageDeflate: false,
    // GuestSocket answers pings itself, so that pongs count toward what waits for the client.
    autoPong: false,
    handleProtocols: chooseProtocol,
  });

  constructor(host: Host, admit: (request: IncomingMessage) => Promise<Grant>) {
    this.#host = host;
    this.#admit = admit;
  }

  async upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): Promise<void> {
    this.#waiting.add(connection);
    try {
      const grant = await this.#admit(request);
      if (this.#sockets.clients.size >= MAX_SOCKETS) {
        throw new Refusal(503, `The server already has ${MAX_SOCKETS} sockets open.`);
      }
      this.#sockets.handleUpgrade(request, connection, head, (socket) => this.#accept(socket, grant));
    } catch (error) {
      (error instanceof Refusal ? error : new Refusal(500, "The request could not be served.")).send(connection);
    } finally {
      this.#waiting.delete(connection);
    }
  }

  async close(): Promise<void> {
    for (const connection of this.#waiting) connection.destroy();
    const closed = once(this.#sockets, "close");
    this.#sockets.close();
    for (const socket of this.#sockets.clients) socket.close(CLOSE.goingAway, "the server is closing");
    const timer = setTimeout(() => {
      for (const socket of this.#sockets.clients) socket.terminate();
    }, GOODBYE_MS);
    await Promise.all([closed, ...this.#disposals]);
    clearTimeout(timer);
  }

  #accept(socket: GuestSocket, grant: Grant): void {
    socket.watch();
    try {
      const guest = this.#guestFor(socket, grant);
      socket.ending.addEventListener("abort", () => this.#dispose(guest));
    } catch (error) {
      this.#host.logger.error(`The host refused a socket's guest: ${messageOf(error)}`);
      socket.close(CLOSE.failed, "the host refused this guest");
    }
  }

  #guestFor(socket: GuestSocket, grant: Grant): Guest {
    if (socket.protocol === RPC_PROTOCOL) return this.#host.accept(webSocketTransport(socket), grant);
    const guest = this.#host.connect(grant);
    speakJson(socket, guest.peer);
    return guest;
  }

  #dispose(guest: Guest): void {
    const disposal: Promise<unknown> = Promise.allSettled([guest.dispose()]).then(() =>
      this.#disposals.delete(disposal),
    );
    this.#disposals.add(disposal);
  }
}

import { once } from "node:events";
import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { type Grant, MAX_APP_SOCKET_BYTES, MAX_MESSAGE_BYTES, MAX_SERVER_SOCKETS, MAX_SOCKETS } from "@pstdio/contract";
import type { Guest, Host } from "@pstdio/host";
import { Share } from "@pstdio/host/internal";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, webSocketTransport } from "@pstdio/rpc";
import {
  BUSY_PROTOCOL,
  BUSY_STATUS,
  EXPLAIN_PROTOCOL,
  REFUSED_CLOSE_CODE,
  RPC_PROTOCOL,
} from "@pstdio/terminal-rules/session";
import { WebSocketServer } from "ws";
import { askApp } from "./access.ts";
import { CLOSE, GuestSocket } from "./guest-socket.ts";
import { chooseProtocol, protocolsOf } from "./handshake.ts";
import { speakJson } from "./json-dialect.ts";
import type { RouteOptions } from "./options.ts";
import { Refusal } from "./refusal.ts";

// `serve` takes this from here, so that all that is slow to load comes with one `import()`.
export { createServer } from "node:http";

/** When the server closes, clients have this long to answer its close frame before they are cut off. */
const GOODBYE_MS = 1000;

/** Turns each request that is admitted into a guest, which stays connected for as long as its socket is open. */
export class Route {
  readonly #host: Host;
  readonly #admit: (request: IncomingMessage) => Promise<Grant>;
  readonly #onGuest: RouteOptions["onGuest"];
  readonly #guests = new Set<Guest>();
  readonly #waiting = new Set<Duplex>();
  readonly #socketShare = new Share({
    name: "MAX_SOCKETS",
    limit: MAX_SOCKETS,
    of: "sockets open",
    advice: "close one first",
  });
  readonly #byteShare = new Share({
    name: "MAX_APP_SOCKET_BYTES",
    limit: MAX_APP_SOCKET_BYTES,
    of: "bytes in its sockets",
  });
  readonly #sockets = new WebSocketServer({
    noServer: true,
    WebSocket: GuestSocket,
    maxPayload: MAX_MESSAGE_BYTES,
    perMessageDeflate: false,
    // GuestSocket answers pings itself, so that pongs count toward what waits for the client.
    autoPong: false,
    handleProtocols: chooseProtocol,
  });

  constructor(host: Host, admit: (request: IncomingMessage) => Promise<Grant>, onGuest: RouteOptions["onGuest"]) {
    this.#onGuest = onGuest;
    this.#host = host;
    this.#admit = admit;
  }

  async upgrade(request: IncomingMessage, connection: Duplex, head: Buffer): Promise<void> {
    this.#waiting.add(connection);
    try {
      const grant = await this.#admit(request);
      if (this.#sockets.clients.size >= MAX_SERVER_SOCKETS) {
        throw new Refusal(503, `The server already has ${MAX_SERVER_SOCKETS} sockets open.`);
      }
      this.#socketShare.check(grant.appId);
      // ws calls back at once or never, so the share still has room.
      this.#sockets.handleUpgrade(request, connection, head, (socket) => {
        socket.once("close", this.#socketShare.take(grant.appId).release);
        socket.watch(connection, this.#byteShare.take(grant.appId, 0));
        void this.#accept(socket, grant, request);
      });
    } catch (error) {
      this.refuse(request, connection, head, refusalFor(error));
    } finally {
      this.#waiting.delete(connection);
    }
  }

  /**
   * A browser hides the status of a failed handshake from its page. So a client that offers `EXPLAIN_PROTOCOL` gets a
   * socket, which closes at once with the status in its close code.
   */
  refuse(request: IncomingMessage, connection: Duplex, head: Buffer, refusal: Refusal): void {
    const [offered, isBusy] = [protocolsOf(request), refusal.status === BUSY_STATUS];
    if (!offered.includes(EXPLAIN_PROTOCOL) && !(isBusy && offered.includes(BUSY_PROTOCOL)))
      return answerInHttp(connection, refusal);
    this.#sockets.handleUpgrade(request, connection, head, (socket) => {
      // Read nothing from this client, and do not wait for it to answer the close.
      socket.pause();
      socket.on("error", () => {}).close(REFUSED_CLOSE_CODE + refusal.status, isBusy ? refusal.message : undefined);
      connection.end(() => connection.destroy());
    });
  }

  async close(): Promise<void> {
    for (const connection of this.#waiting) connection.destroy();
    const closed = once(this.#sockets, "close");
    this.#sockets.close();
    const guests = [...this.#guests];
    for (const socket of this.#sockets.clients) socket.close(CLOSE.goingAway, "the server is closing");
    const disposed = Promise.allSettled(guests.map((guest) => guest.dispose({ handOver: true })));
    const timer = setTimeout(() => {
      for (const socket of this.#sockets.clients) socket.terminate();
    }, GOODBYE_MS);
    await Promise.all([closed, disposed]);
    clearTimeout(timer);
  }

  async #accept(socket: GuestSocket, grant: Grant, request: IncomingMessage): Promise<void> {
    // The guest's first call must wait until `onGuest` has finished.
    socket.pause();
    try {
      const { guest, connection } = this.#guestFor(socket, grant);
      this.#guests.add(guest);
      // Only close the connection. Disposing of the guest would also end its temporary shells, which must outlast a
      // lost socket.
      socket.ending.addEventListener("abort", () => {
        this.#guests.delete(guest);
        connection.close();
      });
      const onGuest = this.#onGuest;
      if (onGuest) await askApp("onGuest", "guest", () => onGuest(guest, { grant, request }), this.#host.logger);
    } catch (error) {
      if (!(error instanceof Refusal))
        this.#host.logger.error(`The host refused a socket's guest: ${messageOf(error)}`);
      socket.close(CLOSE.failed, "the host refused this guest");
    }
    socket.resume();
  }

  #guestFor(socket: GuestSocket, grant: Grant): { guest: Guest; connection: { close(): void } } {
    if (socket.protocol === RPC_PROTOCOL) {
      const transport = webSocketTransport(socket);
      return { guest: this.#host.accept(transport, grant), connection: transport };
    }
    const guest = this.#host.connect(grant);
    speakJson(socket, guest.peer);
    return { guest, connection: guest.peer };
  }
}

function refusalFor(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return isRpcError(error, "busy")
    ? new Refusal(BUSY_STATUS, error.message)
    : new Refusal(500, "The request could not be served.");
}

function answerInHttp(connection: Duplex, { status, message }: Refusal): void {
  const body = `${message}\n`;
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    "Connection: close",
    "Content-Type: text/plain; charset=utf-8",
    `Content-Length: ${Buffer.byteLength(body)}`,
    ...(status === 401 ? ["WWW-Authenticate: Bearer"] : []),
  ];
  connection.end(`${head.join("\r\n")}\r\n\r\n${body}`, () => connection.destroy());
}

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Host } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { admit, createAccess, isForRoute, ROUTE } from "./handshake.ts";
import type { ServeOptions, TerminalServer, TokenAccess } from "./options.ts";
import { isExposed, listedOrigins, ownOrigins } from "./origins.ts";
import { Refusal } from "./refusal.ts";
import { Route } from "./route.ts";

const NOT_FOUND = `Nothing is here. The terminal is a WebSocket at ${ROUTE}.`;

/** Two routes on one server would both answer each request. */
const serving = new WeakSet<Server>();

/**
 * Serves a host's terminals over WebSockets at `/v1/terminal`, on loopback unless told otherwise. Every socket needs a
 * token, and becomes a guest with that token's grant.
 */
export function serve(host: Host, options: ServeOptions & TokenAccess): Promise<TerminalServer>;
export function serve(host: Host, options: ServeOptions): Promise<TerminalServer<string | undefined>>;
export async function serve(host: Host, options: ServeOptions): Promise<TerminalServer<string | undefined>> {
  const { port, hostname, allowedOrigins = [], server = createServer(answerPlainRequest) } = options;
  const access = createAccess(options, host.logger);
  const listed = listedOrigins(allowedOrigins, host.logger);
  if (hostname === "") throw new RpcError("invalid", "hostname must not be empty; 0.0.0.0 listens everywhere");
  if (options.server && port !== undefined) throw new RpcError("invalid", "serve takes a port or a server, not both");
  if (serving.has(server)) throw new RpcError("invalid", `this server already serves ${ROUTE}`);
  if (!options.server) await once(server.listen(port ?? 0, hostname ?? "127.0.0.1"), "listening");

  const route = new Route(host, (request) => admit(request, [...listed, ...ownOrigins(server, hostname)], access));
  let url: string | undefined;

  function onListening(): void {
    [url] = ownOrigins(server, hostname);
    if (!isExposed(server)) return;
    host.logger.warn(`${ROUTE} listens beyond loopback without TLS: the network can read tokens and terminals.`);
  }

  function onUpgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    const isOurs = isForRoute(request);
    if (!isOurs && server.listenerCount("upgrade") > 1) return;
    // Node stops handling a connection's errors once it asks for an upgrade.
    connection.on("error", () => connection.destroy());
    if (isOurs) route.upgrade(request, connection, head);
    else new Refusal(404, NOT_FOUND).send(connection);
  }

  async function shutDown(): Promise<void> {
    serving.delete(server);
    server.off("upgrade", onUpgrade).off("listening", onListening);
    const stopped = options.server ? undefined : once(server.close(), "close");
    if (stopped) server.closeAllConnections();
    await Promise.all([route.close(), stopped]);
  }

  serving.add(server);
  server.on("upgrade", onUpgrade).on("listening", onListening);
  if (server.listening) onListening();

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());
  return {
    get url() {
      if (url === undefined) throw new RpcError("unavailable", "the server has no url until it listens on a port");
      return url;
    },
    token: access.token,
    close,
    [Symbol.asyncDispose]: close,
  };
}

function answerPlainRequest(request: IncomingMessage, response: ServerResponse): void {
  const [status, text] = isForRoute(request) ? [426, "This route is a WebSocket."] : [404, NOT_FOUND];
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

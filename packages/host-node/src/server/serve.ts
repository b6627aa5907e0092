import { once } from "node:events";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Grant } from "@pstdio/contract";
import type { Host } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { TERMINAL_PATH } from "@pstdio/terminal-rules/session";
import { createAccess } from "./access.ts";
import { admit } from "./handshake.ts";
import type { AuthorizeOptions, ServeOptions, TerminalServer, TokenAccess } from "./options.ts";
import { isExposed, listedOrigins, localOrigins, ownOrigins } from "./origins.ts";
import { Refusal } from "./refusal.ts";
import type { Route } from "./route.ts";

/**
 * The paths that are served on each server. A path is served only once, because two routes would both answer each
 * request.
 */
const serving = new WeakMap<Server, Set<string>>();

/** Loaded on first use, because ws and Node's HTTP and TLS take long to load, and most hosts serve nothing. */
const loadRoute = (): Promise<typeof import("./route.ts")> => import("./route.ts");

const pathOf = ({ url }: IncomingMessage): string | undefined => url?.split("?")[0];
const notFound = (path: string): string => `Nothing is here. The terminal is a WebSocket at ${path}.`;

/**
 * Serves a host's terminals over WebSockets, by default at `/v1/terminal` on a free port of `127.0.0.1`. Each socket
 * that presents the token becomes a guest with `grant`. One app may have 256 sockets open at once.
 *
 * Options that are wrong, or that conflict, reject with `invalid`.
 */
export function serve(host: Host, options: ServeOptions & TokenAccess): Promise<TerminalServer>;
/**
 * Serves a host's terminals over WebSockets, and lets the app decide each socket's grant: from its token with
 * `authenticate`, or from its HTTP request with `authorize`. No program starts before the origin and the credentials
 * have passed.
 */
export function serve(
  host: Host,
  options: ServeOptions | AuthorizeOptions,
): Promise<TerminalServer<string | undefined>>;
export async function serve(
  host: Host,
  options: ServeOptions | AuthorizeOptions,
): Promise<TerminalServer<string | undefined>> {
  const { port, hostname, noServer, allowedOrigins = [], path = TERMINAL_PATH } = options;
  const access = createAccess(options, host.logger);
  const listed = listedOrigins(allowedOrigins, host.logger);
  if (hostname === "") throw new RpcError("invalid", "hostname must not be empty; 0.0.0.0 listens everywhere");
  if (options.server && port !== undefined) throw new RpcError("invalid", "serve takes a port or a server, not both");
  if (noServer && (options.server || port !== undefined))
    throw new RpcError("invalid", "noServer takes no port or server");
  if (typeof path !== "string" || !/^\/[^?#\s]*$/.test(path)) {
    throw new RpcError("invalid", `path must start with / and have no query, got ${JSON.stringify(path)}`);
  }
  const server = noServer ? undefined : (options.server ?? (await loadRoute()).createServer(plainAnswers(path)));
  const paths = (server && serving.get(server)) ?? new Set();
  if (paths.has(path)) throw new RpcError("invalid", `this server already serves ${path}`);
  if (server && !options.server) await once(server.listen(port ?? 0, hostname ?? "127.0.0.1"), "listening");

  const origins = ({ socket }: IncomingMessage): string[] =>
    server ? ownOrigins(server, hostname) : localOrigins(socket);
  const check = (request: IncomingMessage): Promise<Grant> => admit(request, [...listed, ...origins(request)], access);
  const loading = loadRoute().then(({ Route }) => new Route(host, check, options.onGuest));
  let url: string | undefined;

  function onListening(this: Server): void {
    [url] = ownOrigins(this, hostname);
    if (!isExposed(this)) return;
    host.logger.warn(`${path} listens beyond loopback without TLS: the network can read tokens and terminals.`);
  }

  function onUpgrade(this: Server, request: IncomingMessage, connection: Duplex, head: Buffer): void {
    if (pathOf(request) === path) handleUpgrade(request, connection, head);
    else if (this.listenerCount("upgrade") === 1)
      takeOver(connection, (route) => route.refuse(request, connection, head, new Refusal(404, notFound(path))));
  }

  function handleUpgrade(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    takeOver(connection, (route) => route.upgrade(request, connection, head));
  }

  function takeOver(connection: Duplex, answer: (route: Route) => unknown): void {
    const hangUp = (): void => void connection.destroy();
    // Node stops handling a connection's errors once it asks for an upgrade.
    connection.on("error", hangUp);
    loading.then(answer, hangUp);
  }

  async function shutDown(): Promise<void> {
    paths.delete(path);
    server?.off("upgrade", onUpgrade).off("listening", onListening);
    const stopped = server && !options.server && once(server.close(), "close");
    if (stopped) server.closeAllConnections();
    await Promise.all([(await loading).close(), stopped]);
  }

  if (server) {
    serving.set(server, paths.add(path));
    server.on("upgrade", onUpgrade).on("listening", onListening);
    if (server.listening) onListening.call(server);
  }

  await loading;
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= shutDown());
  return {
    get url() {
      if (url === undefined) throw new RpcError("unavailable", "the server has no url until it listens on a port");
      return url;
    },
    token: access.token,
    handleUpgrade,
    close,
    [Symbol.asyncDispose]: close,
  };
}

function plainAnswers(path: string): (request: IncomingMessage, response: ServerResponse) => void {
  return (request, response) => {
    const [status, text] = pathOf(request) === path ? [426, "This route is a WebSocket."] : [404, notFound(path)];
    response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
  };
}

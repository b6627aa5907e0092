import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { Grant, Host } from "@pstdio/host";
import { ptyProvider, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { loadAssets } from "./assets.ts";
import { DASHBOARD_APP, EXAMPLE_APP, FRAME_TOKENS_PATH, type FrameTokens } from "./frame-tokens.ts";

const PAGE: Grant = {
  appId: DASHBOARD_APP,
  appName: "Dashboard",
  capabilities: ["terminal.session", "terminal", "background", "operator"],
};
const EXAMPLE: Grant = {
  appId: EXAMPLE_APP,
  appName: "Example extension",
  capabilities: ["terminal.session", "terminal"],
};

export interface Dashboard {
  /** The page's address, with its token in the fragment, which a browser sends to nobody. */
  link: string;
  close(): Promise<void>;
}

/** Serves the page and `/v1/terminal` on one port. */
export async function startDashboard(host: Host, port: number, hostname: string): Promise<Dashboard> {
  const assets = await loadAssets();
  const tokens = new Tokens();
  const frameTokens: FrameTokens = {
    granted: tokens.issue(EXAMPLE),
    ungranted: tokens.issue({ ...EXAMPLE, capabilities: ["terminal"] }),
  };

  const server = createServer(({ method, url = "", headers }, response) => {
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("Referrer-Policy", "no-referrer");
    response.setHeader("X-Content-Type-Options", "nosniff");
    const [path = ""] = url.split("?");
    const asset = assets.get(path);
    if (method !== "GET" && method !== "HEAD") refuse(response.setHeader("Allow", "GET, HEAD"), 405, "Use GET.");
    else if (asset) response.writeHead(200, asset.headers).end(asset.body);
    else if (path !== FRAME_TOKENS_PATH) refuse(response, 404, "Nothing is here.");
    else if (tokens.grantFor(headers.authorization?.replace(/^Bearer /, "") ?? "") !== PAGE) {
      refuse(response.setHeader("WWW-Authenticate", "Bearer"), 401, "The dashboard's token is needed.");
    } else response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(frameTokens));
  });

  await once(server.listen(port, hostname), "listening").catch((error) => {
    throw new Error(whyNotListening(error, port, hostname), { cause: error });
  });
  // The page's own shells act as the person. The example extension keeps the host's device, with its few variables.
  const asThePerson = ptyProvider({ env: "inherit" });
  const terminals = await serve(host, {
    server,
    hostname,
    authenticate: async (token) => tokens.grantFor(token),
    onGuest: (guest, { grant }) => void (grant.appId === DASHBOARD_APP && guest.bind(asThePerson)),
  });
  // If this fails, so does the page's own listing, and the page says why.
  preloadSessions(host).catch(() => {});

  return {
    link: `${terminals.url}/#token=${tokens.issue(PAGE)}`,
    async close() {
      server.close().closeAllConnections();
      await terminals.close();
    },
  };
}

/** A host's first listing reads every stored session. This gets it done while the person is still opening the link. */
async function preloadSessions(host: Host): Promise<void> {
  await using guest = host.connect(PAGE);
  await createTerminalClient(guest.peer).terminal.listSessions();
}

function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${message}\n`);
}

function whyNotListening(error: NodeJS.ErrnoException, port: number, hostname: string): string {
  switch (error.code) {
    case "EADDRINUSE":
      return `port ${port} is already in use. Choose another with --port, or use --port 0 for any free one.`;
    case "EACCES":
      return `you are not allowed to listen on port ${port}. Choose one above 1023 with --port.`;
    case "EADDRNOTAVAIL":
    case "ENOTFOUND":
    case "EAI_AGAIN":
      return `${hostname} is not an address of this machine. Check --host.`;
    default:
      return `cannot listen on ${hostname} port ${port}: ${error.message}`;
  }
}

/** The tokens of one run, each with its grant. */
class Tokens {
  // Keyed by digest, so the time that a lookup takes says nothing about a token.
  readonly #grants = new Map<string, Grant>();

  issue(grant: Grant): string {
    const token = randomBytes(24).toString("base64url");
    this.#grants.set(digest(token), grant);
    return token;
  }

  grantFor(token: string): Grant | null {
    return this.#grants.get(digest(token)) ?? null;
  }
}

function digest(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

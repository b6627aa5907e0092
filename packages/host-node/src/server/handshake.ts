import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { AUTHENTICATE_TIMEOUT_MS, type Grant } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { isSameSecret } from "../same-secret.ts";
import type { CustomAccess, TokenAccess } from "./options.ts";
import { Refusal } from "./refusal.ts";

export const ROUTE = "/v1/terminal";
export const RPC_PROTOCOL = "pstdio.rpc";
const JSON_PROTOCOL = "pstdio";
const BEARER_PREFIX = "pstdio.bearer.";

export function isForRoute(request: IncomingMessage): boolean {
  return request.url?.split("?")[0] === ROUTE;
}

/** The subprotocol to answer with, which is never the one that holds the token. */
export function chooseProtocol(offered: Set<string>): string | false {
  return [RPC_PROTOCOL, JSON_PROTOCOL].find((protocol) => offered.has(protocol)) ?? false;
}

/** The grant of a request whose origin and token are both good. Otherwise it throws a `Refusal`. */
export async function admit(request: IncomingMessage, origins: string[], access: Access): Promise<Grant> {
  const { origin, authorization = "", "sec-websocket-protocol": header } = request.headers;
  if (origin !== undefined && !origins.includes(origin)) {
    throw new Refusal(403, "This origin is neither the server's own nor in its allowedOrigins.");
  }

  const protocols = header?.split(",").map((protocol) => protocol.trim()) ?? [];
  const token =
    protocols.find((protocol) => protocol.startsWith(BEARER_PREFIX))?.slice(BEARER_PREFIX.length) ??
    /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  const grant = token ? await access.grantFor(token) : null;
  if (!grant) {
    throw new Refusal(
      401,
      `A valid token is needed, as "Authorization: Bearer <token>" or the subprotocol ${BEARER_PREFIX}<token>.`,
    );
  }

  if (protocols.length > 0 && !chooseProtocol(new Set(protocols))) {
    throw new Refusal(400, `The subprotocols must include ${JSON_PROTOCOL} or ${RPC_PROTOCOL}.`);
  }
  return grant;
}

/** What HTTP allows in a subprotocol's name, which is the only place where a browser can put a token. */
const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,4096}$/;

/** Turns tokens into grants. */
export interface Access {
  token: string | undefined;
  grantFor(token: string): Promise<Grant | null>;
}

export function createAccess(options: TokenAccess | CustomAccess, logger: Logger): Access {
  if (options.authenticate && !options.grant && options.token === undefined) {
    return { token: undefined, grantFor: (token) => askApp(options, token, logger) };
  }
  if (!options.grant || options.authenticate) {
    throw new RpcError("invalid", "serve needs either a grant, with an optional token, or an authenticate function");
  }
  const { grant, token = randomBytes(32).toString("base64url") } = options;
  if (typeof token !== "string" || !TOKEN.test(token)) {
    throw new RpcError(
      "invalid",
      "token must be 1 to 4096 letters, digits or !#$%&'*+-.^_`|~ to travel in a WebSocket subprotocol; base64url and hex fit",
    );
  }
  return { token, grantFor: async (offered) => (isSameSecret(offered, token) ? grant : null) };
}

async function askApp(app: CustomAccess, token: string, logger: Logger): Promise<Grant | null> {
  const answer = Promise.resolve().then(() => app.authenticate(token));
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const refusal = new Refusal(503, `The token could not be checked within ${AUTHENTICATE_TIMEOUT_MS} ms.`);
    timer = setTimeout(reject, AUTHENTICATE_TIMEOUT_MS, refusal).unref();
  });
  try {
    return await Promise.race([answer, late]);
  } catch (error) {
    // The app's own error may quote the token, so it is neither logged nor sent.
    const refusal = error instanceof Refusal ? error : new Refusal(500, "The token could not be checked.");
    logger.error(`authenticate failed: ${refusal.message}`);
    throw refusal;
  } finally {
    clearTimeout(timer);
  }
}

import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { AUTHENTICATE_TIMEOUT_MS, type Grant } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { BEARER_PREFIX, RPC_PROTOCOL } from "@pstdio/terminal-rules/session";
import { isSameSecret } from "../same-secret.ts";
import type { CustomAccess, RequestAccess, TokenAccess } from "./options.ts";
import { Refusal } from "./refusal.ts";

const JSON_PROTOCOL = "pstdio";

export function protocolsOf({ headers }: IncomingMessage): string[] {
  return headers["sec-websocket-protocol"]?.split(",").map((protocol) => protocol.trim()) ?? [];
}

/** Chooses the subprotocol to answer with. It is never the one that holds the token. */
export function chooseProtocol(offered: Set<string>): string | false {
  return [RPC_PROTOCOL, JSON_PROTOCOL].find((protocol) => offered.has(protocol)) ?? false;
}

/** Checks a request's origin and credentials, and returns its grant. It throws a `Refusal` if either is bad. */
export async function admit(request: IncomingMessage, origins: string[], access: Access): Promise<Grant> {
  const { origin, authorization = "" } = request.headers;
  if (origin !== undefined && !origins.includes(origin)) {
    throw new Refusal(403, "This origin is neither the server's own nor in its allowedOrigins.");
  }

  const protocols = protocolsOf(request);
  const token =
    protocols.find((protocol) => protocol.startsWith(BEARER_PREFIX))?.slice(BEARER_PREFIX.length) ??
    /^Bearer +(\S+)$/i.exec(authorization)?.[1];
  const grant = await access.grantFor(token, request);
  if (!grant) throw new Refusal(401, access.needed);

  if (protocols.length > 0 && !chooseProtocol(new Set(protocols))) {
    throw new Refusal(400, `The subprotocols must include ${JSON_PROTOCOL} or ${RPC_PROTOCOL}.`);
  }
  return grant;
}

/**
 * The characters that HTTP allows in a subprotocol's name, which is the only header where a browser can put a token.
 */
const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,4096}$/;

const TOKEN_NEEDED = `A valid token is needed, as "Authorization: Bearer <token>" or the subprotocol ${BEARER_PREFIX}<token>.`;

/** Turns requests into grants. */
export interface Access {
  token?: string;
  /** The message for a request that gets no grant. */
  needed: string;
  grantFor(token: string | undefined, request: IncomingMessage): Promise<Grant | null>;
}

export function createAccess(options: TokenAccess | CustomAccess | RequestAccess, logger: Logger): Access {
  const ways = [options.grant, options.authenticate, options.authorize].filter(Boolean);
  if (ways.length !== 1 || (!options.grant && options.token !== undefined)) {
    throw new RpcError(
      "invalid",
      "serve needs either a grant, with an optional token, or an authenticate or authorize function",
    );
  }
  if (options.authorize) {
    return {
      needed: "The app has not authorized this request. Sign in, and try again.",
      grantFor: (_, request) => askApp("authorize", "request", () => options.authorize(request), logger),
    };
  }
  if (options.authenticate) {
    return {
      needed: TOKEN_NEEDED,
      grantFor: async (token) =>
        token ? askApp("authenticate", "token", () => options.authenticate(token), logger) : null,
    };
  }
  const { grant, token = randomBytes(32).toString("base64url") } = options;
  if (typeof token !== "string" || !TOKEN.test(token)) {
    throw new RpcError(
      "invalid",
      "token must be 1 to 4096 letters, digits or !#$%&'*+-.^_`|~ to travel in a WebSocket subprotocol; base64url and hex fit",
    );
  }
  return {
    token,
    needed: TOKEN_NEEDED,
    grantFor: async (offered) => (offered && isSameSecret(offered, token) ? grant : null),
  };
}

/** Calls one of the app's hooks, with a time limit. Every failure is thrown as a `Refusal`. */
export async function askApp<Answer>(
  hook: string,
  subject: string,
  ask: () => Answer,
  logger: Logger,
): Promise<Awaited<Answer>> {
  const answer = Promise.resolve().then(ask);
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    const refusal = new Refusal(503, `The ${subject} could not be checked within ${AUTHENTICATE_TIMEOUT_MS} ms.`);
    timer = setTimeout(reject, AUTHENTICATE_TIMEOUT_MS, refusal).unref();
  });
  try {
    return await Promise.race([answer, late]);
  } catch (error) {
    // The app's own error may quote a token or a cookie, so it is neither logged nor sent.
    const refusal = error instanceof Refusal ? error : new Refusal(500, `The ${subject} could not be checked.`);
    logger.error(`${hook} failed: ${refusal.message}`);
    throw refusal;
  } finally {
    clearTimeout(timer);
  }
}

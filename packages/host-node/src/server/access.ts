import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { AUTHENTICATE_TIMEOUT_MS, type Grant } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { BEARER_PREFIX, TOKEN_SHAPE } from "@pstdio/terminal-rules/session";
import { isSameSecret } from "../same-secret.ts";
import type { CustomAccess, RequestAccess, TokenAccess } from "./options.ts";
import { Refusal } from "./refusal.ts";

const MAX_TOKEN_CHARS = 4096;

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
  if (typeof token !== "string" || token.length > MAX_TOKEN_CHARS || !TOKEN_SHAPE.test(token)) {
    throw new RpcError(
      "invalid",
      `token must be 1 to ${MAX_TOKEN_CHARS} letters, digits or !#$%&'*+-.^_\`|~ to travel in a WebSocket subprotocol; base64url and hex fit`,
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

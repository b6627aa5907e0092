import { randomBytes } from "node:crypto";
import { AUTHENTICATE_TIMEOUT_MS, type Grant } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { RpcError } from "@pstdio/rpc";
import { isSameSecret } from "../same-secret.ts";
import type { CustomAccess, TokenAccess } from "./options.ts";
import { Refusal } from "./refusal.ts";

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

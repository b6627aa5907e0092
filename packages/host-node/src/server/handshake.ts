import type { IncomingMessage } from "node:http";
import type { Grant } from "@pstdio/contract";
import type { Access } from "./access.ts";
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

import type { IncomingMessage } from "node:http";
import type { Grant } from "@pstdio/contract";
import { BEARER_PREFIX, RPC_PROTOCOL } from "@pstdio/terminal-rules/session";
import type { Access } from "./access.ts";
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

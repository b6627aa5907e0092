import type { Peer } from "@pstdio/rpc";
import { connectToServer } from "@pstdio/sdk";
import { BUSY_STATUS, EXPLAIN_PROTOCOL, REFUSED_CLOSE_CODE, TERMINAL_PATH } from "@pstdio/terminal-rules/session";
import type { ServerAddress } from "../view/options.ts";

/** Why a connection failed, in words for a person. After a refusal, trying again will not help. */
interface Failure {
  message: string;
  isRefusal: boolean;
}

const NO_CLOSE_FRAME = 1006;
const GATEWAY_STATUSES = [502, 503, 504];

/** Connects to a server. Once the peer has closed, `failure` explains why. */
export function dialServer({ url = location.origin, path = TERMINAL_PATH, token: given }: ServerAddress): {
  peer: Peer;
  failure(): Promise<Failure>;
} {
  const token = typeof given === "function" ? given() : given;
  let closed!: Promise<number>;
  class ExplainedSocket extends WebSocket {
    constructor(address: string, protocols: string[]) {
      super(address, [...protocols, EXPLAIN_PROTOCOL]);
      closed = new Promise((resolve) => this.addEventListener("close", ({ code }) => resolve(code)));
    }
  }
  const peer = connectToServer(url, { path, token, WebSocket: ExplainedSocket });
  const address = new URL(path, url);
  const wrongPath = `There is no terminal at ${address}. Check the path and the url, and that any proxy passes WebSockets on.`;
  const refusals: Record<number, string> = {
    401: token ? "The server refused the token." : "You are not signed in. Sign in, and reload the page.",
    403: `The server takes no connections from ${location.origin}. Add that to its allowedOrigins.`,
    404: wrongPath,
  };

  async function failure(): Promise<Failure> {
    const code = await closed;
    const refusal = refusals[code - REFUSED_CLOSE_CODE];
    if (refusal) return { message: refusal, isRefusal: true };
    // This is no refusal, since another try succeeds once one of the user's other pages has closed.
    if (code === REFUSED_CLOSE_CODE + BUSY_STATUS)
      return { message: "You have too many terminals open. Close one to use this one.", isRefusal: false };
    if (code !== NO_CLOSE_FRAME)
      return { message: "The server could not give this page a terminal.", isRefusal: false };
    // A browser does not say why a WebSocket failed, but a plain request shows whether the server is up.
    const answer = await fetch(address, { mode: "no-cors", signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    const isUp = answer && !GATEWAY_STATUSES.includes(answer.status);
    return { message: isUp ? wrongPath : `The server at ${address.origin} cannot be reached.`, isRefusal: false };
  }
  return { peer, failure };
}

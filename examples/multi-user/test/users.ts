import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { WebSocket } from "ws";

export const post = (url, request) => fetch(url, { method: "POST", redirect: "manual", ...request });

/** Connects to the app's terminals as a browser with this cookie would. */
export function connectWith(cookie, url, origin = url) {
  class WithCookie extends WebSocket {
    constructor(address, protocols) {
      super(address, protocols, { origin, headers: { cookie } });
    }
  }
  const peer = connectToServer(url, { WebSocket: WithCookie });
  return { peer, terminal: createTerminalClient(peer).terminal };
}

/** `earlier` is the login whose cookie the browser already holds. */
export async function signInAt(url, user, password, earlier) {
  const headers = earlier && { cookie: earlier.cookie };
  const answer = await post(`${url}/login`, { body: new URLSearchParams({ user, password }), headers });
  const [cookie, ...attributes] = answer.headers.get("set-cookie").split("; ");
  return {
    cookie,
    attributes,
    connect: (origin) => connectWith(cookie, url, origin),
    logOut: () => post(`${url}/logout`, { headers: { cookie } }),
  };
}

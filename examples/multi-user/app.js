import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createNodeHost, serve } from "@pstdio/host-node";
import { buildSync } from "esbuild";
import express from "express";
import { WebSocketServer } from "ws";
import { logIn, loginOf, logOut } from "./logins.js";

const file = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Every address in the pages is relative, so the app works under any prefix that a proxy strips. */
function pages({ isHttps }) {
  const cookie = { httpOnly: true, sameSite: "strict", secure: isHttps };
  const script = buildSync({ entryPoints: [file("page.js")], bundle: true, write: false }).outputFiles[0].text;
  return express()
    .get("/", (request, response) =>
      response.sendFile(loginOf(request) ? "page.html" : "login.html", { root: file(".") }),
    )
    .get("/page.js", (_, response) => response.type("js").send(script))
    .post("/login", express.urlencoded(), ({ body }, response) => {
      const login = logIn(body?.user, body?.password);
      if (!login) return response.status(401).type("text").send("Wrong name or password.");
      response.cookie("login", login.id, cookie).redirect("./");
    })
    .post("/logout", async (request, response) => {
      const login = loginOf(request);
      if (login) await logOut(login);
      response.clearCookie("login", cookie).redirect("./");
    });
}

/**
 * Starts the app. `publicOrigin` is the address of a proxy in front of it, and `providerFor(user)` gives each user a
 * machine of their own. Both are optional.
 */
export async function startApp({ port = 0, publicOrigin, providerFor } = {}) {
  const isHttps = publicOrigin !== undefined && new URL(publicOrigin).protocol === "https:";
  const server = pages({ isHttps }).listen(port, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const origin = publicOrigin ?? url;

  const host = createNodeHost();
  const terminals = await serve(host, {
    noServer: true,
    allowedOrigins: [origin],
    authorize(request) {
      const login = loginOf(request);
      // Give each user their own appId, so that they cannot see one another's sessions.
      return login ? { appId: `user:${login.user}`, capabilities: ["terminal", "terminal.session"] } : null;
    },
    onGuest(guest, { request }) {
      const { user, guests } = loginOf(request);
      if (providerFor) guest.bind(providerFor(user));
      // Keep the guest after its socket has closed, because a shell that is at work lives on until the logout ends it.
      guests.add(guest);
    },
  });

  // The app's own WebSocket, which needs its own check of the origin.
  const greetings = new WebSocketServer({ noServer: true });
  server.on("upgrade", (request, socket, head) => {
    if (request.url === "/v1/terminal") return terminals.handleUpgrade(request, socket, head);
    const login = request.url === "/greeting" && request.headers.origin === origin && loginOf(request);
    if (!login) return socket.destroy();
    greetings.handleUpgrade(request, socket, head, (client) => {
      client.on("error", () => client.terminate()).send(`Signed in as ${login.user}`);
      client.close();
    });
  });

  async function close() {
    await terminals.close();
    await host.dispose();
    server.close().closeAllConnections();
  }
  return { url, close };
}

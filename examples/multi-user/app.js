import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import express from "express";
import { WebSocketServer } from "ws";
import { cookieFor, isPassword, signedLogin, stampsInMemory } from "./logins.js";
import { serveShells } from "./shells.js";

const file = (name) => fileURLToPath(new URL(name, import.meta.url));
const [loginPage, shellPage] = ["login.html", "page.html"].map((name) => readFileSync(file(name), "utf8"));
const script = buildSync({ entryPoints: [file("page.js")], bundle: true, write: false }).outputFiles[0].text;

/** Every address in the pages is relative, so the app works under any prefix that a proxy strips. */
function pages({ origin, stamps, loginOf, logOut }) {
  const cookie = { httpOnly: true, sameSite: "strict", secure: new URL(origin).protocol === "https:" };
  return express()
    .get("/", async (request, response) => response.send((await loginOf(request)) ? shellPage : loginPage))
    .get("/page.js", (_, response) => response.type("js").send(script))
    .post("/login", express.urlencoded(), async (request, response) => {
      const { user, password } = request.body ?? {};
      if (!isPassword(user, password)) return response.status(401).send(loginPage.replace(" hidden>", ">"));
      // The new cookie replaces the old one, whose user could then no longer log out.
      const earlier = await loginOf(request);
      if (earlier && earlier.user !== user) await logOut(earlier.user);
      response.cookie("login", cookieFor({ user, stamp: await stamps.read(user) }), cookie).redirect("./");
    })
    .post("/logout", async (request, response) => {
      const login = await loginOf(request);
      if (login) await logOut(login.user);
      response.clearCookie("login", cookie).redirect("./");
    });
}

/**
 * Starts the app. `providerFor(user)` says where a user's shells run, and must give the same provider each time. The
 * rest is optional: `publicOrigin` is the address of a proxy in front of the app, and several hosts must share `stamps`.
 */
export async function startApp({ providerFor, port = 0, hostname, publicOrigin, stamps = stampsInMemory() }) {
  const server = createServer().listen(port, hostname ?? "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const origin = publicOrigin ?? url;

  async function loginOf(request) {
    const login = signedLogin(request);
    return login && login.stamp === (await stamps.read(login.user)) ? login : undefined;
  }
  const shells = await serveShells({ origin, providerFor, stamps, loginOf });
  server.on("request", pages({ origin, stamps, loginOf, logOut: shells.logOut }));

  // The app's own WebSocket, which needs its own check of the origin.
  const greetings = new WebSocketServer({ noServer: true });
  server.on("upgrade", async (request, socket, head) => {
    if (request.url === "/v1/terminal") return shells.handleUpgrade(request, socket, head);
    socket.on("error", () => socket.destroy());
    const isOurs = request.url === "/greeting" && request.headers.origin === origin;
    const login = isOurs && (await loginOf(request).catch(console.error));
    if (!login) return socket.destroy();
    greetings.handleUpgrade(request, socket, head, (client) => {
      client.on("error", () => client.terminate()).send(`Signed in as ${login.user}`);
      client.close();
    });
  });

  async function close() {
    // Stop listening first, so that the pages which lose their sockets go to another host.
    server.close();
    await shells.close();
    server.closeAllConnections();
  }
  return { url, close };
}

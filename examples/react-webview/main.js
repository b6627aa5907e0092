import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createNodeHost, serve } from "@pstdio/host-node";
import { buildSync } from "esbuild";

// Classic scripts, because a sandboxed frame can load modules only with CORS headers.
const bundle = (file) =>
  buildSync({ entryPoints: [file], bundle: true, write: false, jsx: "automatic" }).outputFiles[0].text;
const files = new Map([
  ["/", readFileSync("page.html")],
  ["/page.js", bundle("page.js")],
  ["/webview.html", readFileSync("webview.html")],
  ["/webview.js", bundle("webview.jsx")],
]);

const server = createServer((request, response) => {
  const [path] = request.url.split("?");
  if (!files.has(path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" });
  response.end(files.get(path));
});
await once(server.listen(0, "127.0.0.1"), "listening");

const host = createNodeHost();
const { url, token } = await serve(host, { server, grant: { appId: "example", capabilities: ["terminal.session"] } });
console.log(`Open ${url}/#${token}`);

process.once("SIGINT", () => host.dispose().then(() => process.exit()));

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline/promises";
import { createNodeHost, serve } from "@pstdio/host-node";
import { buildSync } from "esbuild";

// Only the host's page is bundled. The app is served as it is.
const bundle = (file) => buildSync({ entryPoints: [file], bundle: true, write: false }).outputFiles[0].text;
const files = new Map([
  ["/", readFileSync("page.html")],
  ["/page.js", bundle("page.js")],
  ["/app.html", readFileSync("app.html")],
  ["/global.js", readFileSync(new URL(import.meta.resolve("@pstdio/ui/global.js")))],
]);

const server = createServer((request, response) => {
  const [path] = request.url.split("?");
  if (!files.has(path)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" });
  response.end(files.get(path));
});
await once(server.listen(0, "127.0.0.1"), "listening");

// The user answers here, where the app cannot reach. An answer of "always" allows that program from then on.
const user = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
const host = createNodeHost({
  async approver({ command }, signal) {
    const answer = await user.question(`Run ${JSON.stringify(command)}? (once, always, deny) `, { signal });
    return answer.trim();
  },
});
const { url, token } = await serve(host, { server, grant: { appId: "example", capabilities: ["terminal"] } });
console.log(`Open ${url}/#${token}`);

process.once("SIGINT", () => host.dispose().then(() => process.exit()));

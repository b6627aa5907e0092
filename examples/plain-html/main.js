import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline/promises";
import { createNodeHost, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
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

// Ask in this terminal, which the app cannot reach, and one question at a time.
const user = createInterface({ input: process.stdin, output: process.stdout, terminal: false });
let lastQuestion = Promise.resolve();
const host = createNodeHost({
  approver({ command }, signal) {
    const question = `Run ${JSON.stringify(command)}? (once, always, deny) `;
    const answer = lastQuestion.then(() => user.question(question, { signal }));
    lastQuestion = answer.catch(() => {});
    return answer.then((text) => text.trim());
  },
});

const { name, capabilities, terminalCommandPrefixes } = JSON.parse(readFileSync("manifest.json", "utf8"));

// Sessions outlive the page that started them. So make each page load its own app, and kill its sessions when it goes.
const token = randomUUID();
const { url } = await serve(host, {
  server,
  authenticate: async (given) =>
    isToken(given) ? { appId: `page-${randomUUID()}`, capabilities, terminalCommandPrefixes } : null,
  onGuest: (_, { grant, request }) => request.socket.once("close", () => killSessions(grant).catch(() => {})),
});

function isToken(given) {
  return timingSafeEqual(...[given, token].map((text) => createHash("sha256").update(text).digest()));
}

async function killSessions(grant) {
  const guest = host.connect(grant);
  const { terminal } = createTerminalClient(guest.peer);
  for (const { id } of await terminal.listSessions()) await terminal.killSession(id);
  await guest.dispose();
}

// The host never asks about a declared prefix, so the user must see the list before they install the app. The app wrote
// these words, and quoting them keeps an escape sequence from hiding one.
const quoted = (words) => words.map((word) => JSON.stringify(word)).join(", ");
console.log(`Open ${url}/#${token}
to install ${quoted([name])}, if you agree to this:
  Its capabilities: ${quoted(capabilities)}
  Programs that it may run without asking: ${quoted(terminalCommandPrefixes)}`);

process.once("SIGINT", () => host.dispose().then(() => process.exit()));

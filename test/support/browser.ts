import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { chromium as driver } from "playwright-core";
import { alias } from "../../vitest.config.ts";
import { systemProgram } from "./system.ts";

/** The path of Chromium, for `skipIf`. The headless build comes first, because it opens a page in a third of the time. */
export const chromium = systemProgram("chromium-headless-shell", "chromium");

/** Starts the system's Chromium, headless and with its own network traffic turned off. */
export function launchBrowser() {
  return driver.launch({
    executablePath: chromium,
    args: [
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      // The full browser has more background services than the flags above turn off.
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
}

/** An esbuild plugin that takes our packages from their source. */
const fromSource = {
  name: "from-source",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^@pstdio\// }, ({ path }) => {
      const source = alias.find(({ find }) => find.test(path));
      return source && { path: source.replacement };
    });
  },
};

/** One classic script from a path or file URL, with our packages taken from their source. */
export async function bundle(entryFile) {
  const { outputFiles } = await build({
    entryPoints: [entryFile instanceof URL ? fileURLToPath(entryFile) : entryFile],
    bundle: true,
    write: false,
    format: "iife",
    target: "es2022",
    jsx: "automatic",
    plugins: [fromSource],
  });
  return outputFiles[0].text;
}

/** Serves `{ "/path": { body, type, headers } }` on a free loopback port. */
export async function serveFiles(files) {
  const server = createServer((request, response) => {
    const file = files[request.url.split("?")[0]];
    if (!file) return response.writeHead(404).end();
    response
      .writeHead(200, { "content-type": file.type ?? "text/html; charset=utf-8", ...file.headers })
      .end(file.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

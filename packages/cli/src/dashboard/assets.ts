import { readdir, readFile } from "node:fs/promises";
import type { OutgoingHttpHeaders } from "node:http";
import { extname } from "node:path";

export interface Asset {
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

const STRICT = "default-src 'none'; script-src 'self'; style-src 'self'; base-uri 'none'; form-action 'none'";
const PAGE_POLICY = `${STRICT}; img-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'none'`;
// The sandbox is repeated here so that the extension never has the page's origin, even in a tab of its own.
const EXTENSION_POLICY = `${STRICT}; frame-ancestors 'self'; sandbox allow-scripts`;

/** The built page by URL path. It is read once, so no request ever names a file. */
export async function loadAssets(): Promise<Map<string, Asset>> {
  // Relative to the bundle, dist/bin.js.
  const folder = new URL("web/", import.meta.url);
  const assets = new Map<string, Asset>();
  for (const name of await readdir(folder)) {
    const type = TYPES[extname(name)];
    if (!type) continue;
    const isPage = name === "index.html";
    assets.set(isPage ? "/" : `/${name}`, {
      headers: { "Content-Type": type, "Content-Security-Policy": isPage ? PAGE_POLICY : EXTENSION_POLICY },
      body: await readFile(new URL(name, folder)),
    });
  }
  return assets;
}

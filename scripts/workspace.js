import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Every published package. `short` is its name without the scope. */
export const packages = readdirSync(join(root, "packages")).map((name) => {
  const folder = join(root, "packages", name);
  const manifest = readManifest(folder);
  return { folder, manifest, short: manifest.name.replace("@pstdio/", "") };
});

/** The packages are released together, so they share one version. */
export const { version } = packages[0].manifest;

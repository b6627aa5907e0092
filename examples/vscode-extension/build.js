import { cpSync, existsSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));

/** The folder of a package that the file `from` can load. */
function packageFolder(name, from) {
  const folders = createRequire(from).resolve.paths(name);
  return realpathSync(folders.map((folder) => join(folder, name)).find(existsSync));
}

/** Writes the whole extension into `folder`, for `target`, such as `linux-x64`. */
export async function buildExtension(folder, target) {
  const outdir = join(folder, "out");
  const shared = { absWorkingDir: here, bundle: true, minify: true, outdir };
  rmSync(folder, { recursive: true, force: true });
  await build({ ...shared, entryPoints: ["src/webview.ts"] });
  await build({
    ...shared,
    entryPoints: {
      extension: "src/extension.ts",
      keeper: "@pstdio/host-node/keeper",
      "screen-worker": "@pstdio/host-node/screen-worker",
    },
    platform: "node",
    external: ["vscode"],
  });

  // The native packages are loaded at run time. node-pty holds every platform's binary, and koffi has a package for each.
  const hostNode = createRequire(import.meta.url).resolve("@pstdio/host-node");
  const [pty, koffi] = ["node-pty", "koffi"].map((name) => packageFolder(name, hostNode));
  const binary = `@koromix/koffi-${target}`;
  const natives = { "node-pty": pty, koffi, [binary]: packageFolder(binary, join(koffi, "index.js")) };
  const filter = (path) => !/[\\/]prebuilds[\\/]/.test(path) || path.includes(join("prebuilds", target));
  for (const [name, source] of Object.entries(natives)) {
    cpSync(source, join(outdir, "node_modules", name), { recursive: true, dereference: true, filter });
  }
  cpSync(join(here, "manifest.json"), join(folder, "package.json"));
  cpSync(join(here, "../../LICENSE"), join(folder, "LICENSE"));
}

import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RpcError } from "@pstdio/rpc";

/** This file, or the bundle that it has been built into. A CommonJS bundle has no `import.meta`. */
function ownFile(): string {
  return typeof __filename === "string" ? __filename : fileURLToPath(import.meta.url);
}

/** Loads the native packages at run time, where no bundler follows. */
export const ownRequire = (): NodeJS.Require => createRequire(ownFile());

/** One of the package's built scripts. This file and every built chunk are one folder below the package. */
export function builtScript(name: "screen-worker" | "keeper"): string {
  return resolve(dirname(ownFile()), `../dist/${name}.js`);
}

/** The absolute path of a file that an option names. */
export function scriptPath(file: string | URL, option: string): string {
  if (String(file).startsWith("file:")) return fileURLToPath(file);
  if (typeof file === "string" && file !== "") return resolve(file);
  throw new RpcError("invalid", `${option} must be a file's path or a file: URL`);
}

import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RpcError } from "@pstdio/rpc";

/** This file, or the bundle that it has been built into. A CommonJS bundle has no `import.meta`. */
function ownFile(): string {
  // `node -e`, a script on stdin and a worker's `eval` each set a global `__filename`, such as "[eval]".
  return typeof __filename === "string" && isAbsolute(__filename) ? __filename : fileURLToPath(import.meta.url);
}

/** Loads the native packages at run time, where no bundler follows. */
export function ownRequire(): NodeJS.Require {
  // Node stops following symbolic links, such as pnpm's, while the last file that any code looked at is a socket or a pipe.
  statSync("/");
  return createRequire(ownFile());
}

/** One of the package's built scripts. This file and every built chunk are one folder below the package. */
export function builtScript(file: "screen-thread.cjs" | "keeper.js" | "sandbox-adapter.js"): string {
  return resolve(dirname(ownFile()), `../dist/${file}`);
}

/** The absolute path of a file that an option names. */
export function scriptPath(file: string | URL, option: string): string {
  if (String(file).startsWith("file:")) return fileURLToPath(file);
  if (typeof file === "string" && file !== "") return resolve(file);
  throw new RpcError("invalid", `${option} must be a file's path or a file: URL`);
}

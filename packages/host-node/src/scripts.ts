import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RpcError } from "@pstdio/rpc";

// This file and every built chunk are one folder below the package, so the paths hold for both.

/** The built script of the thread that screens run in. */
export function screenWorkerScript(): URL {
  return new URL("../dist/screen-worker.js", import.meta.url);
}

/** The built script of the process that holds background sessions. */
export function keeperScript(): string {
  return fileURLToPath(new URL("../dist/keeper.js", import.meta.url));
}

/** The absolute path of a file that an option names. */
export function scriptPath(file: string | URL, option: string): string {
  if (String(file).startsWith("file:")) return fileURLToPath(file);
  if (typeof file === "string" && file !== "") return resolve(file);
  throw new RpcError("invalid", `${option} must be a file's path or a file: URL`);
}

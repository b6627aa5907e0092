import type { Options } from "tsup";

/** Builds each entry, named for its subpath, as ESM and CommonJS. */
export function library(entry: Record<string, string>, options: Options = {}): Options {
  return { entry, format: ["esm", "cjs"], target: "es2022", removeNodeProtocol: false, ...options };
}

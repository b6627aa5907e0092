import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Options } from "tsup";

/** Builds each entry, named for its subpath, as ESM and CommonJS. */
export function library(entry: Record<string, string>, options: Options = {}): Options {
  return { entry, format: ["esm", "cjs"], target: "es2022", removeNodeProtocol: false, ...options };
}

/** Builds these packages in, and ships their licences beside the result. */
export function bundling(names: string[]): Options {
  // Some of xterm.js's packages leave out the licence that they share with the rest.
  const licence = (name: string): string =>
    existsSync(`node_modules/${name}/LICENSE`) || !name.startsWith("@xterm/") ? name : "@xterm/addon-unicode11";
  const notice = (name: string): string =>
    `${name}\n\n${readFileSync(`node_modules/${licence(name)}/LICENSE`, "utf8")}`;
  return {
    noExternal: names,
    onSuccess: async () => writeFileSync("dist/THIRD-PARTY-LICENSES.txt", names.map(notice).join("\n\n")),
  };
}

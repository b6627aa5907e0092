import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { placed } from "./root-manifest.js";
import { packages } from "./workspace.js";

const OUR_SPECIFIER = /(\b(?:from |import |import\(|require\()["'])@pstdio\//g;

/** Copies the built packages into `target`'s dist, where they import each other as subpaths of `pstdio`. */
export function assemble(target) {
  for (const { folder, short } of packages) {
    const copy = join(target, placed(short, "dist"));
    cpSync(join(folder, "dist"), copy, { recursive: true });
    for (const name of readdirSync(copy, { recursive: true }).filter((name) => /\.c?[jt]s$/.test(name))) {
      const file = join(copy, name);
      writeFileSync(file, readFileSync(file, "utf8").replace(OUR_SPECIFIER, "$1pstdio/"));
    }
  }
}

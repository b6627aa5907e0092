// npm installs only one package from a git URL. So the repository's root is a package too, `pstdio`, which holds the
// builds of all the others and exports each as a subpath.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { packages, version } from "../workspace.js";

const OUR_SPECIFIER = /(\b(?:from ?|import ?|import\(|require\(|require\.resolve\()["'])@pstdio\//g;

/** Where a package's file is in the single package. Each keeps its `dist` folder, because it looks for its scripts there. */
const placed = (short, file) => `./${posix.join("dist", short, file)}`;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** One object, sorted by key, of the entries that `entriesOf` gives for each package. */
const gather = (entriesOf) => Object.fromEntries(packages.flatMap(entriesOf).sort(([a], [b]) => (a < b ? -1 : 1)));

function exportsOf({ short, manifest }) {
  const place = (target) => (typeof target === "string" ? placed(short, target) : mapValues(target, place));
  return Object.entries(manifest.exports)
    .filter(([subpath]) => subpath !== "./package.json")
    .map(([subpath, target]) => [`./${short}${subpath.slice(1)}`, place(target)]);
}

/** A field such as `dependencies`, merged from every package, without our own packages. */
function thirdParty(field) {
  const entriesOf = ({ manifest }) =>
    Object.entries(manifest[field] ?? {}).filter(([name]) => !/^@pstdio\//.test(name));
  const merged = gather(entriesOf);
  for (const [name, value] of packages.flatMap(entriesOf)) {
    if (JSON.stringify(merged[name]) !== JSON.stringify(value))
      throw new Error(`The packages disagree about ${name} in ${field}`);
  }
  return merged;
}

/** The fields of the root's package.json that follow from the packages' own. */
export function derivedFields() {
  const exports = gather(exportsOf);
  const typed = Object.entries(exports).filter(([, target]) => target.require);
  return {
    version,
    bin: gather(({ short, manifest }) => Object.entries(mapValues(manifest.bin ?? {}, (file) => placed(short, file)))),
    sideEffects: packages.flatMap(({ short, manifest }) =>
      (manifest.sideEffects || []).filter((file) => file.startsWith("./dist/")).map((file) => placed(short, file)),
    ),
    exports: { ...exports, "./package.json": "./package.json" },
    typesVersions: {
      "*": Object.fromEntries(
        typed.map(([path, target]) => [path.slice(2), [target.require.replace(/cjs$/, "d.cts")]]),
      ),
    },
    dependencies: thirdParty("dependencies"),
    peerDependencies: thirdParty("peerDependencies"),
    peerDependenciesMeta: thirdParty("peerDependenciesMeta"),
  };
}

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

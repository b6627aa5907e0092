import { posix } from "node:path";
import { packages } from "./workspace.js";

/** Where a package's file is in the single package. Each keeps its `dist`, which its code finds scripts by. */
export const placed = (short, file) => `./${posix.join("dist", short, file)}`;

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

const gather = (entriesOf) => Object.fromEntries(packages.flatMap(entriesOf).sort(([a], [b]) => (a < b ? -1 : 1)));

function exportsOf({ short, manifest }) {
  const place = (target) => (typeof target === "string" ? placed(short, target) : mapValues(target, place));
  return Object.entries(manifest.exports)
    .filter(([subpath]) => subpath !== "./package.json")
    .map(([subpath, target]) => [`./${short}${subpath.slice(1)}`, place(target)]);
}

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

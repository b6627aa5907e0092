import { existsSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { packages, root } from "./workspace.js";

/** Every entry point that has types, with its source file. */
const typedEntryPoints = packages.flatMap(({ folder, manifest }) =>
  Object.keys(manifest.exports)
    .filter((subpath) => manifest.exports[subpath].import)
    .map((subpath) => ({
      specifier: manifest.name + subpath.slice(1),
      source: [`${subpath}.ts`, `${subpath}/index.ts`].map((file) => join(folder, "src", file)).find(existsSync),
    })),
);

/** Our packages share code through `/internal` entry points, which promise nothing to users. */
const isPublic = (specifier) => !/\/internal(\/|$)/.test(specifier);

export const publicEntryPoints = typedEntryPoints.filter(({ specifier }) => isPublic(specifier));

/** One TypeScript program over the source of all the libraries. It reads no build, so it is never behind the code. */
export function sourceProgram() {
  const options = {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.ReactJSX,
    types: ["node"],
    typeRoots: [join(root, "node_modules/@types")],
    paths: Object.fromEntries(typedEntryPoints.map(({ specifier, source }) => [specifier, [source]])),
  };
  const sources = publicEntryPoints.map(({ source }) => source);
  return ts.createProgram(sources, options);
}

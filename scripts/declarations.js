import { existsSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { packages, root } from "./workspace.js";

/** Every entry point that has types, with its source file. */
export const entryPoints = packages.flatMap(({ folder, manifest }) =>
  Object.keys(manifest.exports)
    .filter((subpath) => manifest.exports[subpath].import)
    .map((subpath) => ({
      folder,
      specifier: manifest.name + subpath.slice(1),
      source: [`${subpath}.ts`, `${subpath}/index.ts`].map((file) => join(folder, "src", file)).find(existsSync),
    })),
);

/** A program whose source files hold only their declarations. It reads no build, so it is never behind the code. */
export function declarationProgram() {
  const options = {
    strict: true,
    declaration: true,
    emitDeclarationOnly: true,
    noCheck: true,
    removeComments: true,
    allowImportingTsExtensions: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve,
    jsx: ts.JsxEmit.ReactJSX,
    types: ["node"],
    typeRoots: [join(root, "node_modules/@types")],
    paths: Object.fromEntries(entryPoints.map(({ specifier, source }) => [specifier, [source]])),
  };
  const sources = entryPoints.map(({ source }) => source);
  const host = ts.createCompilerHost(options);
  const full = ts.createProgram(sources, options, host);
  const declared = new Map();
  const { diagnostics } = full.emit(undefined, (_name, text, _bom, _onError, [from]) =>
    declared.set(from.fileName, text),
  );
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, host));
  return ts.createProgram(sources, options, {
    ...host,
    getSourceFile: (name, version) =>
      declared.has(name) ? ts.createSourceFile(name, declared.get(name), version, true) : full.getSourceFile(name),
  });
}

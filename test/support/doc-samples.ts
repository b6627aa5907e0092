import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect } from "vitest";
import { root } from "../../scripts/workspace.js";
import { pagesIn, samplesIn } from "./pages.ts";

/** The samples in the docs of the checkout in `folder`. Getting started has a test of its own, which runs all of it. */
export const samplesOfDocs = (folder) =>
  pagesIn(folder)
    .filter((page) => page !== "docs/getting-started.md")
    .flatMap((page) =>
      samplesIn(readFileSync(join(folder, page), "utf8")).map((sample, index) => ({
        ...sample,
        page,
        number: index + 1,
      })),
    );

/** What the compiler says of the TypeScript and JavaScript among `samples`, against today's built packages. */
export function compileErrors(samples) {
  const files = new Map(
    samples
      .filter(({ language }) => ["ts", "tsx", "js"].includes(language))
      .map(({ page, number, language, code }) => [
        join(root, `${page.replaceAll("/", "-")}-${number}.${language}`),
        `${code}\nexport {};`,
      ]),
  );
  expect(files.size).toBeGreaterThan(10);
  const options = {
    strict: true,
    noEmit: true,
    allowJs: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    jsx: ts.JsxEmit.ReactJSX,
    types: ["node"],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...files.keys()], options, host);
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { indexPage } from "../scripts/api/index-page.js";
import { listPages } from "../scripts/api/list-pages.js";
import { apiReference, referenceFolder } from "../scripts/api/reference.js";
import { publicEntryPoints, sourceProgram } from "../scripts/source-program.js";

/** A program and its entry points, for a library whose whole source is `text`. */
function library(text) {
  // The file is only imagined. It is placed where zod can be found.
  const source = fileURLToPath(new URL("../packages/contract/library.ts", import.meta.url));
  const options = { strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, types: [] };
  const host = ts.createCompilerHost(options);
  const readFile = (name) => (name === source ? text : ts.sys.readFile(name));
  const small = ts.createProgram([source], { ...options, lib: ["lib.esnext.d.ts"] }, Object.assign(host, { readFile }));
  return [small, [{ specifier: "lib", source }]];
}

describe("the API reference", () => {
  let reference;
  let lists;
  beforeAll(async () => {
    const program = sourceProgram();
    reference = await apiReference(program, publicEntryPoints);
    lists = listPages(program);
  }, 180_000);

  test("in docs/api is up to date", () => {
    const read = (name) => [name, readFileSync(join(referenceFolder, name), "utf8")];
    expect(Object.fromEntries(readdirSync(referenceFolder).map(read)), "Run `npm run api`").toEqual({
      ...reference.pages,
      ...lists,
      "README.md": indexPage(publicEntryPoints),
    });
  });

  test("has TSDoc for every export and member, and every type that they use", () => {
    expect(reference.gaps).toEqual([]);
  });

  test("of a careless library lists each of its gaps", async () => {
    const { gaps } = await apiReference(
      ...library(`
        import * as z from "zod/mini";
        const size = z.object({
          /** The width. */
          cols: z.int(),
          rows: z.int(),
        });
        /** A size. */
        export type Size = z.output<typeof size>;
        interface Input { write(text: string): void }
        interface Options { quiet: boolean }
        /** A handle. */
        export interface Handle extends Input {
          /** Resizes. */
          resize(size: Size): Promise<void>;
        }
        export declare function open(options: Partial<Options>): Handle;`),
    );
    expect(gaps.sort()).toEqual([
      "lib Handle.write has no TSDoc",
      "lib Size.rows has no TSDoc",
      "lib open has no TSDoc",
      "lib open uses Options, which is not exported",
    ]);
  });
});

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { beforeAll, describe, expect, test } from "vitest";
import { indexPage } from "../../scripts/api/index-page.js";
import { apiReference, referenceFolder } from "../../scripts/api/reference.js";
import { breaches, writeList } from "../../scripts/names/list.js";
import { libraryNames, publicNames, releasedNamesFile } from "../../scripts/names/public-names.js";
import { publicEntryPoints, sourceProgram } from "../../scripts/source-program.js";

// Reading the source is the slow part of both the reference and the names, so they are tested in one file and share it.
const program = sourceProgram();

const parsed = new Map();

/** A program and its entry points, for a library whose whole source is `text`. */
function library(text) {
  const source = fileURLToPath(new URL("library.ts", import.meta.url));
  const options = { strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, types: [] };
  const host = ts.createCompilerHost(options);
  parsed.set(source, ts.createSourceFile(source, text, options.target, true));
  function getSourceFile(name, version) {
    if (!parsed.has(name)) parsed.set(name, host.getSourceFile(name, version));
    return parsed.get(name);
  }
  const small = ts.createProgram([source], { ...options, lib: ["lib.esnext.d.ts"] }, { ...host, getSourceFile });
  return [small, [{ specifier: "lib", source }]];
}

// This comes first: the compiler orders a union's members as it meets them, and `npm run api` starts afresh too.
describe("the API reference", () => {
  let reference;
  beforeAll(async () => {
    reference = await apiReference(program, publicEntryPoints);
  }, 180_000);

  test("in docs/api is up to date", () => {
    const read = (name) => [name, readFileSync(join(referenceFolder, name), "utf8")];
    expect(Object.fromEntries(readdirSync(referenceFolder).map(read)), "Run `npm run api`").toEqual({
      ...reference.pages,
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

describe("the released names", () => {
  const released = readFileSync(releasedNamesFile, "utf8");
  let names;
  beforeAll(async () => {
    names = await publicNames(program);
  }, 180_000);

  test("are all still there, and no exported union has gained a member", () => {
    expect(breaches(released, names)).toEqual([]);
  });

  test.each([
    "@pstdio/host-node/keeper",
    "@pstdio/host-node localTerminal",
    "@pstdio/contract/schemas hostMethods terminal.submit",
    "@pstdio/contract/schemas hostMethods terminal.submit params atPrompt",
    "pstdio-term export",
    "pstdio-term send -n",
    "mcp list",
    'mcp wait state "menu"',
  ])("include %s", (path) => {
    const steps = path.split(" ");
    const without = structuredClone(names);
    steps
      .slice(0, -1)
      .reduce((inside, step) => inside.get(step), without)
      .delete(steps.at(-1));
    expect(breaches(released, without)).toContain(`${path} has gone`);
  });
});

describe("a change to a library", () => {
  const before = `
    import * as z from "zod/mini";
    const screen = z.object({ lines: z.array(z.string()), cursor: z.object({ x: z.int(), y: z.int() }) });
    export type Screen = z.output<typeof screen>;
    export type Status = "open" | "exited";
    export type Event = { kind: "data"; text: string } | { kind: "exit" };
    interface Input { write(text: string): void }
    export interface Handle extends Input, Disposable {
      screen(options?: { scrollback?: boolean }): Promise<Screen>;
      onEnd(handler: (ends: { reason: "mark" | "quiet" }[]) => void): void;
      parent: Handle | null;
    }
    export class Failure extends Error { code = 1; private secret = 2 }
    export declare function open(options: { cols: number }): Handle;`;

  const namesIn = (text) => libraryNames(...library(text));

  let list;
  beforeAll(() => {
    list = writeList(namesIn(before));
  });
  function breachesAfter(from, to) {
    expect(before).toContain(from);
    return breaches(list, namesIn(before.replace(from, to)));
  }

  test.each([
    ["export declare function", "declare function", "lib open has gone"],
    ["export class Failure", "export type { Failure }; class Failure", "lib Failure has gone"],
    ["code = 1", "private code = 1", "lib Failure () code has gone"],
    ["write(", "send(", "lib open () write has gone"],
    [", Disposable", "", "lib open () Symbol.dispose has gone"],
    ["cols:", "columns:", "lib open (0) cols has gone"],
    ["scrollback?", "history?", "lib open () screen (0) scrollback has gone"],
    [", y: z.int()", "", "lib open () screen () cursor y has gone"],
    ["Promise<Screen>", "Promise<Omit<Screen, 'lines'>>", "lib open () screen () lines has gone"],
    [' | "quiet"', "", 'lib open () onEnd (0) (0) [] reason "quiet" has gone'],
    [' | "exited"', ' | "ended"', 'lib type:Status "exited" has gone'],
    [' | "exited"', ' | "exited" | "lost"', "unions Status has gained lost"],
    ['{ kind: "exit" }', '{ kind: "exit" } | { kind: "bell" }', "unions Event has gained bell"],
  ])("from %j to %j is a breach", (from, to, breach) => {
    expect(breachesAfter(from, to)).toContain(breach);
  });

  test.each([
    ["type Screen = z.output<typeof screen>;", 'interface Screen { lines: string[]; cursor: Record<"x" | "y", 1> }'],
    ["(options: { cols: number }): Handle;", "(o: Size): Handle; export interface Size { cols: number; rows?: 1 }"],
    ["interface Input { write(text: string): void }", "type Input = { write: (text: string) => void; key(): void }"],
    ['type Status = "open" | "exited"', "type Status = keyof { exited: 1; open: 1 }"],
    ['{ kind: "exit" }', '{ kind: "exit"; code: number }'],
    ["private secret = 2", ""],
  ])("from %j to %j is none", (from, to) => {
    expect(breachesAfter(from, to)).toEqual([]);
  });
});

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as contract from "@pstdio/contract";
import ts from "typescript";
import { expect, test } from "vitest";
import { alias } from "../vitest.config.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (page) => readFileSync(join(root, page), "utf8");
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
  ...readdirSync(join(root, "packages")).map((folder) => `packages/${folder}/README.md`),
];

test("every code sample compiles against the built packages", () => {
  const samples = new Map(
    pages.flatMap((page) =>
      [...read(page).matchAll(/^```(tsx?)\n(.*?)^```/gms)].map(([, extension, code], index) => [
        join(root, `${page.replaceAll("/", "-")}-${index + 1}.${extension}`),
        `${code}\nexport {};`,
      ]),
    ),
  );
  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.NodeNext,
    jsx: ts.JsxEmit.ReactJSX,
    types: ["node"],
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => samples.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...samples.keys()], options, host);
  expect(samples.size).toBeGreaterThan(10);
  expect(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host)).toBe("");
}, 180_000);

test.each(pages)("the links in %s lead somewhere", (page) => {
  const links = [...read(page).matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, target]) => target);
  expect(links.filter((target) => !existsSync(join(root, dirname(page), target)))).toEqual([]);
});

test("docs/limits.md gives every limit with its present value", () => {
  const units = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, s: 1000, min: 60_000 };
  const documented = [...read("docs/limits.md").matchAll(/^\| `([A-Z_]+)` \| ([\d,]+) ?(\w*)/gm)].map(
    ([, name, number, unit]) => [name, Number(number.replaceAll(",", "")) * (units[unit] ?? 1)],
  );
  const limits = Object.entries(contract).filter(
    ([name, value]) => typeof value === "number" && name !== "API_VERSION",
  );
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(limits));
});

/** Whether a name is imported by a sample, or starts a piece of inline code as a call or by itself. */
const isDocumented = (name, text) =>
  new RegExp(`^import \\{[^}]*\\b${name}\\b[^}]*\\} from "@pstdio/|\`<?${name}[\`(<]`, "m").test(text);

test("a word in a sentence or in a command line does not document the export of that name", () => {
  expect(isDocumented("serve", "We serve pages with `pstdio-term serve`, not `server`.")).toBe(false);
});

test("every public export is in a sample's imports, or is described as code", async () => {
  const text = pages.map(read).join("\n");
  const entries = alias.filter(
    ({ replacement }) => !/\/(internal\b.*|keeper|screen-worker)(\/index)?\.ts$/.test(replacement),
  );
  const modules = await Promise.all(entries.map(({ replacement }) => import(replacement)));
  const names = modules.flatMap((module) => Object.keys(module));
  expect(names).toContain("createPeer");
  expect(names.filter((name) => !isDocumented(name, text))).toEqual([]);
});

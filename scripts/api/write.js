// `npm run api`: writes the API reference, and lists its gaps.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { publicEntryPoints, sourceProgram } from "../source-program.js";
import { indexPage } from "./index-page.js";
import { listPages } from "./list-pages.js";
import { apiReference, referenceFolder } from "./reference.js";

const program = sourceProgram();
const { pages, gaps } = await apiReference(program, publicEntryPoints);
const files = { ...pages, ...listPages(program), "README.md": indexPage(publicEntryPoints) };
rmSync(referenceFolder, { recursive: true, force: true });
mkdirSync(referenceFolder);
for (const [name, text] of Object.entries(files)) writeFileSync(join(referenceFolder, name), text);

if (gaps.length > 0) {
  console.error(`${gaps.join("\n")}

The reference was written, with these ${gaps.length} gaps.
A type that users need not name can have the TSDoc tag @inline in place of an export.`);
  process.exitCode = 1;
}

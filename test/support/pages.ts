import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/workspace.js";

export const read = (page) => readFileSync(join(root, page), "utf8");

const list = (folder, options) => readdirSync(join(root, folder), options).map((name) => `${folder}/${name}`);
const isMarkdown = (page) => page.endsWith(".md") && existsSync(join(root, page));

/** Every page that is written by hand, as a path from the root. */
export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  ...list("docs"),
  ...[...list("packages"), ...list("examples")].map((folder) => `${folder}/README.md`),
].filter(isMarkdown);

/** The pages that are generated from TSDoc. */
export const apiPages = list("docs", { recursive: true }).filter(
  (page) => page.startsWith("docs/api/") && isMarkdown(page),
);

export const samplesIn = (text) =>
  [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, code]) => ({ language, code }));

/** The text under a second-level heading. */
export function section(page, heading) {
  const text = read(page)
    .split(/^## /m)
    .find((part) => part.startsWith(`${heading}\n`));
  if (!text) throw new Error(`${page} has no section called "${heading}"`);
  return text;
}

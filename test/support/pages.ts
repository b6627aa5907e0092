import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/workspace.js";

export const read = (page) => readFileSync(join(root, page), "utf8");

/** Every page that is written by hand in the checkout in `folder`, as a path from there. */
export function pagesIn(folder) {
  const list = (parent) => readdirSync(join(folder, parent)).map((name) => `${parent}/${name}`);
  return [
    "README.md",
    "CONTRIBUTING.md",
    "examples/README.md",
    ...list("docs"),
    ...[...list("packages"), ...list("examples")].map((parent) => `${parent}/README.md`),
  ].filter((page) => page.endsWith(".md") && existsSync(join(folder, page)));
}

export const pages = pagesIn(root);

/** The pages that are generated from TSDoc. */
export const apiPages = readdirSync(join(root, "docs/api"), { recursive: true })
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/api/${name}`);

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

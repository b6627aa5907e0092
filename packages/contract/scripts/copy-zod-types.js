// The contract's types are derived from its schemas, so its declarations need zod's. They get a copy, so that nobody
// has to install 8 MB of zod for types alone.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const isDeclaration = (file) => /\.d\.c?ts$/.test(file);
const own = readdirSync("dist", { recursive: true }).filter((file) => isDeclaration(file) && !file.startsWith("zod"));

// Both kinds of module can import CommonJS declarations.
const filter = (path) => statSync(path).isDirectory() || path.endsWith(".d.cts");
for (const folder of ["mini", "v4/mini", "v4/core", "v4/locales"]) {
  cpSync(`node_modules/zod/${folder}`, `dist/zod/${folder}`, { recursive: true, filter });
}

for (const file of own) {
  const path = join("dist", file);
  const root = relative(dirname(file), ".").replaceAll("\\", "/") || ".";
  writeFileSync(path, readFileSync(path, "utf8").replace(/(['"])(zod\/[\w/]+)\1/g, `"${root}/$2/index.cjs"`));
}

// `npm run test:real [name...]`: builds, then runs those tests in test/real, or all of them. The names are checked here
// because Vitest matches any part of a path, and would report a mistyped name only after the whole build.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readManifest, root } from "./workspace.js";

const SUFFIX = ".real.test.ts";

const known = readdirSync(join(root, "test/real"))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const names = process.argv.slice(2);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no real test named ${JSON.stringify(unknown)}. Choose from: ${known.join(", ")}`);
  process.exit(2);
}

const files = names.map((name) => `test/real/${name}${SUFFIX}`);
const args = ["--yes", readManifest(root).packageManager, "run", "verify:real", ...files];
const { status, error } = spawnSync("npx", args, { cwd: root, stdio: "inherit" });
if (error) throw error;
process.exit(status ?? 1);

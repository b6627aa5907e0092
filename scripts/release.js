// `npm run release`: tests and publishes every package whose version is not on the registry yet, then tags the commit.
// With `--dry-run` it builds and packs them, and sends and records nothing.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readManifest, root, version } from "./workspace.js";

const USAGE = "Usage: npm run release -- [--dry-run] [--skip-build] [--registry <url>]";
const OPTIONS = { "dry-run": { type: "boolean" }, "skip-build": { type: "boolean" }, registry: { type: "string" } };

function stop(message) {
  console.error(message);
  process.exit(1);
}

function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit" });
  if (status !== 0)
    stop(`The release stopped, because \`${program} ${args.join(" ")}\` failed. ${error?.message ?? ""}`);
}

const pnpm = (...args) => run("npx", "--yes", readManifest(root).packageManager, ...args);

function readFlags() {
  try {
    return parseArgs({ options: OPTIONS }).values;
  } catch (error) {
    return stop(`${error.message}\n${USAGE}`);
  }
}

const flags = readFlags();
const publish = (...args) =>
  pnpm("--filter=./packages/*", "publish", ...args, ...(flags.registry ? ["--registry", flags.registry] : []));
const hasChangesets = readdirSync(join(root, ".changeset")).some((name) => name.endsWith(".md"));

// In `npm run release --dry-run`, with no `--`, npm keeps the flag for itself and passes it on only as a variable.
if (flags["dry-run"] || process.env.npm_config_dry_run === "true") {
  if (!flags["skip-build"]) pnpm("run", "build");
  publish("--dry-run", "--no-git-checks");
  console.log(`The dry run of ${version} passed. Nothing was published.`);
  if (hasChangesets) console.log("Before the real one, apply the changesets with `npm run release:version`.");
} else {
  if (flags["skip-build"]) stop("--skip-build is only for a dry run.");
  if (hasChangesets) stop("Apply the changesets with `npm run release:version`, then review and commit the result.");
  pnpm("run", "verify:all");
  // pnpm refuses unless the tree is clean, on the main branch and level with its remote.
  publish();
  run("git", "tag", `v${version}`);
  console.log(`Published ${version}. Push the tag v${version}, then follow "Release" in CONTRIBUTING.md.`);
}

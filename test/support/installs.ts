import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { assemble } from "../../scripts/single-package/layout.js";
import { packages, readManifest, root } from "../../scripts/workspace.js";

const rootManifest = readManifest(root);
const PAGE_NEEDS = ["react", "react-dom"];
const TYPES_NEED = ["@types/node", "@types/react"];
const PEERS = Object.keys(rootManifest.peerDependencies);
const ranges = { ...rootManifest.peerDependencies, ...rootManifest.devDependencies };

// Without what npm, pnpm and vitest set for this run, such as a NODE_PATH that leads back into the workspace.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH|NODE_ENV|npm_(?!config_(registry|cache)$).*)$/.test(name),
  ),
);

/** Runs a program to its end. A failure carries both of its outputs. */
export function run(cwd, program, ...args) {
  return promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** Starts a Node script for the length of a test, and gives the first match of `pattern` in its output. */
export async function start(cwd, args, pattern, variables) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  for await (const line of createInterface(child.stdout)) {
    const match = pattern.exec(line);
    if (match) return match[0];
  }
  throw new Error(`${args[0]} ended without printing ${pattern}`);
}

/** Packs every package into `folder`, and gives each tarball's path by its package's name. */
export async function pack(folder) {
  await run(
    root,
    "npx",
    "--yes",
    rootManifest.packageManager,
    "--filter=./packages/*",
    "pack",
    "--pack-destination",
    folder,
  );
  return Object.fromEntries(
    packages.map(({ short, manifest }) => [manifest.name, join(folder, `pstdio-${short}-${manifest.version}.tgz`)]),
  );
}

export function createProject(folder) {
  cpSync(join(root, "test/installed"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true }');
}

function link(folder, names) {
  for (const name of names) {
    const path = join(folder, "node_modules", name);
    if (existsSync(path)) continue;
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(realpathSync(join(root, "node_modules", name)), path);
  }
}

const npmInstall = (folder, sources, extras) =>
  run(folder, "npm", "install", ...sources, ...extras.map((name) => `${name}@${ranges[name]}`));

/** Ways to install the tarballs: with npm, or with no registry, by linking what their manifests ask for. */
export const tarballInstall = {
  async real(folder, tarballs) {
    createProject(folder);
    await npmInstall(folder, Object.values(tarballs), [...PAGE_NEEDS, "vite", "vitest"]);
  },
  async linked(folder, tarballs) {
    createProject(folder);
    for (const [name, tarball] of Object.entries(tarballs)) {
      const target = join(folder, "node_modules", name);
      mkdirSync(target, { recursive: true });
      await run(target, "tar", "-xzf", tarball, "--strip-components=1");
      link(
        folder,
        Object.keys(readManifest(target).dependencies ?? {}).filter((needed) => !(needed in tarballs)),
      );
    }
    link(folder, [...PAGE_NEEDS, "vitest"]);
  },
};

/** Ways to install the single package: with npm from the last commit, or put together from the present build. */
export const singleInstall = {
  async real(folder) {
    createProject(folder);
    await npmInstall(folder, [`git+${pathToFileURL(root)}`], [...PEERS, ...PAGE_NEEDS, ...TYPES_NEED]);
  },
  async linked(folder) {
    createProject(folder);
    const target = join(folder, "node_modules/pstdio");
    assemble(target);
    cpSync(join(root, "package.json"), join(target, "package.json"));
    link(folder, [...Object.keys(rootManifest.dependencies), ...PEERS, ...PAGE_NEEDS, ...TYPES_NEED]);
  },
};

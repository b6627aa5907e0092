import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { unlessMissing } from "../state/missing.ts";
import { ancestorsOf, isWithin, type Route, routeTo } from "./paths.ts";

interface Manifest {
  name?: string;
  dependencies?: object;
  optionalDependencies?: object;
}

/** The code that the host itself runs, which no program may change. */
export interface OwnFiles {
  /** What the adapter needs inside: Node, its package and that package's dependencies. */
  needed: Route[];
  /** The real folders of all of pstdio's packages and their dependencies. */
  packages: string[];
  /**
   * Every `node_modules` in which Node would look for those, whether or not it exists. A package put in one could
   * shadow a dependency, or be loaded as an optional one.
   */
  searched: string[];
}

/** Finds pstdio's files from its adapter's script, wherever a package manager has put them. */
export function ownFiles(script: string, root: string): OwnFiles {
  const home = ancestorsOf(realpathSync(script)).find((folder) => manifestOf(folder)?.name) ?? dirname(script);
  const siblings = (unlessThrown(() => readdirSync(dirname(home))) ?? [])
    .map((name) => join(dirname(home), name))
    .filter((folder) => manifestOf(folder)?.name?.startsWith("@pstdio/"));
  const packages = [...new Set(withDependencies([home, ...siblings]).map(({ real }) => real))];

  const project = join(root, "node_modules");
  const isLinkedFromProject = ["pstdio", "@pstdio/host-node", "@pstdio/cli"].some((name) =>
    packages.includes(realPathOf(join(project, name)) ?? ""),
  );
  // pnpm makes every installed copy of a file a hard link to one original, so the project's copy is ours as well.
  const twins = packages
    .flatMap((folder) => /\/(\.pnpm\/.+)/.exec(folder)?.[1] ?? [])
    .map((place) => join(project, place))
    .filter((twin) => realPathOf(twin) === twin);
  return {
    needed: [...nodeFiles(root), ...withDependencies([home])],
    packages: [...packages, ...twins],
    searched: [...new Set([...packages.flatMap(searchedFrom), ...(isLinkedFromProject ? [project] : [])])],
  };
}

/** Only a missing path counts as missing. A program may have locked a folder, to have it overlooked at the next start. */
function realPathOf(path: string): string | undefined {
  return unlessMissing(() => realpathSync(path));
}

function manifestOf(folder: string): Manifest | undefined {
  const file = join(folder, "package.json");
  // In a workspace, a program can add a package beside ours, and reading a pipe in its place would stop the host.
  return unlessThrown(() => (statSync(file).isFile() ? JSON.parse(readFileSync(file, "utf8")) : undefined));
}

function searchedFrom(folder: string): string[] {
  return [folder, ...ancestorsOf(folder)]
    .filter((each) => basename(each) !== "node_modules")
    .map((each) => join(each, "node_modules"));
}

function withDependencies(folders: string[]): Route[] {
  // A map's iterator also visits the entries that the loop adds.
  const routes = new Map(folders.map((folder) => [folder, routeTo(folder)]));
  for (const { real } of routes.values()) {
    const manifest = manifestOf(real);
    for (const name of Object.keys({ ...manifest?.dependencies, ...manifest?.optionalDependencies })) {
      const found = searchedFrom(real)
        .map((folder) => join(folder, name))
        .find((folder) => existsSync(folder));
      if (found && !routes.has(found)) routes.set(found, routeTo(found));
    }
  }
  return [...routes.values()];
}

/** Node and what comes with it, but not its whole prefix, which may be the home or `~/.local`. */
function nodeFiles(root: string): Route[] {
  const bin = dirname(process.execPath);
  const [lib, include] = [join(bin, "../lib"), join(bin, "../include/node")];
  // Some builds, such as conda's, keep their shared libraries beside them.
  const usesLib = readFileSync("/proc/self/maps", "utf8").includes(` ${lib}/lib`);
  const tools = ["npm", "corepack"].map((name) => join(lib, "node_modules", name));
  const commands = ["npm", "npx", "corepack"].map((name) => join(bin, name));
  const paths = [process.execPath, include, ...tools, ...commands, ...(usesLib ? [lib] : [])];
  const routes = paths.filter((path) => existsSync(path)).map(routeTo);
  // Where Node lies in `root`, a program could point one of these at whatever it wanted to read.
  return routes.filter(({ links }) => !links.some(({ path }) => isWithin(path, root)));
}

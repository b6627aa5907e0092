import { readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, resolve, sep } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";

/** Linux gives up on a path after this many links. */
const MAX_LINKS = 40;

/** Where a path leads, and the symbolic links on the way there. */
export interface Route {
  real: string;
  links: { path: string; target: string }[];
}

/** Whether `path` is `folder` or lies below it. Both must be real paths. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** The folders above a path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}

/** Follows a path as the kernel does. Unlike `realpath`, it tells which links it took, and the end need not exist. */
export function routeTo(given: string): Route {
  const links: Route["links"] = [];
  const ahead = resolve(given).split(sep);
  let real: string = sep;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    const path = join(real, name);
    const target = unlessThrown(() => readlinkSync(path));
    if (target === undefined) real = path;
    else {
      if (links.push({ path, target }) > MAX_LINKS) throw new RpcError("invalid", `${given} has a loop of links`);
      if (isAbsolute(target)) real = sep;
      ahead.unshift(...target.split(sep));
    }
  }
  return { real, links };
}

/** Refuses a route that a program could redirect, or may have laid in an earlier run. No mount can hold a link still. */
export function requireNoLinkIn(root: string, { links }: Route, what: string): void {
  const link = links.find(({ path }) => isWithin(path, root));
  if (!link) return;
  const problem = `is reached through the link ${link.path}, which a program in the sandbox could point elsewhere`;
  throw new RpcError("invalid", `${what} ${problem}. Use its real path.`);
}

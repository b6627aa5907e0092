import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Settings } from "./options.ts";
import { ownFiles } from "./own-files.ts";
import { ancestorsOf, isWithin, type Route, requireNoLinkIn, routeTo } from "./paths.ts";
import { boundSockets } from "./sockets.ts";
import { stateFolders } from "./state-folders.ts";
import { homeFolders, PRIVATE_HOME, PROGRAM_FOLDERS, SYSTEM_FOLDERS, secretsIn } from "./system.ts";

/**
 * What a sandbox has at one path: the host's own file or folder, to `write` or to `read`; an empty `private` folder;
 * nothing, where the host's is `hidden`; or a copy of a `link`.
 */
export type Mount =
  { kind: "write" | "read" | "private" | "hidden"; path: string } | { kind: "link"; path: string; target: string };

/** What a host keeps in its state folder. A `root` may lie beside these, as when each user has a folder there. */
const STATE_PARTS = ["sessions", "allowed", "keeper"];

/** Build tools write to these folders in `node_modules`, so they get private ones where it is read-only. */
const TOOL_CACHES = [".cache", ".vite", ".vite-temp"];

/** Works out a sandbox's whole file system, with each mount after those that hold it. */
export function planMounts({ root, readOnly, network }: Settings, script: string): Mount[] {
  const own = ownFiles(script, root.real);
  const holder = [...own.packages, ...own.searched].find((folder) => isWithin(root.real, folder));
  if (holder) throw new RpcError("invalid", `root must not be in ${holder}, from which pstdio is loaded`);

  // The resolver's settings are often a link to a file in /run.
  const system = [...SYSTEM_FOLDERS, ...(network ? ["/etc/resolv.conf"] : [])].filter((path) => existsSync(path));
  const searched = own.searched.filter((folder) => isWithin(folder, root.real));
  for (const folder of searched) requireNoLinkIn(root.real, routeTo(folder), "pstdio's code");
  const shown: Mount[] = [
    ...mountsOf("private", ["/tmp", "/var/tmp", PRIVATE_HOME]),
    ...mountsAlong("write", [root]),
    ...mountsAlong("read", [...system.map(routeTo), ...readOnly, ...own.needed]),
    ...mountsOf("read", [...own.packages.filter((folder) => isWithin(folder, root.real)), ...searched]),
  ];

  const homes = homeFolders().filter((home) => ![...SYSTEM_FOLDERS, ...PROGRAM_FOLDERS].includes(home));
  const states = stateFolders().map((folder) => checkedStateFolder(folder, root, readOnly));
  const isNamed = (path: string): boolean => readOnly.some(({ real }) => real === path);
  const secrets = [...secretsIn("/etc"), ...boundSockets(root.real)].filter((path) => !isNamed(path));
  const caches = searched.includes(join(root.real, "node_modules"))
    ? TOOL_CACHES.map((name) => join(root.real, "node_modules", name)).filter((path) => routeTo(path).real === path)
    : [];
  const wanted = [...shown, ...mountsOf("hidden", [...homes, ...states, ...secrets]), ...mountsOf("private", caches)];

  // A mount needs something to stand on, and a folder that is missing now could be made later.
  for (const folder of states.filter((each) => showsHost(mountOver(each, shown)))) makeFolder(folder, 0o700);
  for (const { path } of withoutNeedless(wanted)) if ([...searched, ...caches].includes(path)) makeFolder(path, 0o777);
  return withParentsPinned(withoutNeedless(wanted.filter(({ kind, path }) => kind !== "hidden" || existsSync(path))));

  function makeFolder(folder: string, mode: number): void {
    // Only in `root` could a program make what the host could not, by first changing a parent's mode.
    if (isWithin(folder, root.real)) mkdirSync(folder, { recursive: true, mode });
    else unlessThrown(() => mkdirSync(folder, { recursive: true, mode }));
  }
}

/** Whether a sandbox's programs could read what a host keeps in this folder, or change where its path leads. */
export function reachesState(mounts: Mount[], stateDir: string): boolean {
  const { real, links } = routeTo(stateDir);
  if (links.some(({ path }) => mountOver(path, mounts)?.kind === "write")) return true;
  return STATE_PARTS.some((part) => showsHost(mountOver(join(real, part), mounts)));
}

function checkedStateFolder(folder: string, root: Route, readOnly: Route[]): string {
  const route = routeTo(folder);
  requireNoLinkIn(root.real, route, `The state folder ${folder}`);
  const clash = [root, ...readOnly].find(
    ({ real }) => real === route.real || STATE_PARTS.some((part) => isWithin(real, join(route.real, part))),
  );
  if (clash) throw new RpcError("invalid", `A sandbox cannot be given ${clash.real}, since a host keeps state there`);
  return route.real;
}

function mountsOf(kind: "read" | "private" | "hidden", paths: string[]): Mount[] {
  return paths.map((path) => ({ kind, path }));
}

/** Mounts the end of each route, and copies its links, so that the path as it was given works inside too. */
function mountsAlong(kind: "read" | "write", routes: Route[]): Mount[] {
  return routes.flatMap(({ real, links }): Mount[] => [
    { kind, path: real },
    ...links.map((link) => ({ kind: "link" as const, ...link })),
  ]);
}

/** The mount that decides what is at `path`. Of two at one place, the later one does. */
function mountOver(path: string, mounts: Mount[]): Mount | undefined {
  return outermostFirst(mounts.filter((mount) => isWithin(path, mount.path))).at(-1);
}

function outermostFirst(mounts: Mount[]): Mount[] {
  return [...mounts].sort((a, b) => a.path.length - b.path.length);
}

function showsHost(mount: Mount | undefined): boolean {
  return mount?.kind === "read" || mount?.kind === "write";
}

function withoutNeedless(mounts: Mount[]): Mount[] {
  const kept: Mount[] = [];
  for (const mount of outermostFirst(mounts)) {
    const outer = mountOver(mount.path, kept);
    const isNeeded = {
      write: true,
      private: true,
      read: outer?.kind !== "read",
      hidden: showsHost(outer),
      link: !showsHost(outer) && outer?.kind !== "link",
    }[mount.kind];
    if (isNeeded) kept.push(mount);
  }
  return kept;
}

/**
 * A program could rename a protected folder's parent, and put its own files at the old path for the host to use. A
 * mount point cannot be renamed, so each such parent is mounted on itself.
 */
function withParentsPinned(mounts: Mount[]): Mount[] {
  const parents = [...new Set(mounts.flatMap(({ path }) => ancestorsOf(path)))].filter((parent) => {
    const outer = mountOver(parent, mounts);
    return outer?.kind === "write" && outer.path !== parent;
  });
  return outermostFirst([...mounts, ...parents.map((path): Mount => ({ kind: "write", path }))]);
}

import { existsSync, statSync } from "node:fs";
import { RpcError } from "@pstdio/rpc";
import { isWithin, type Route, requireNoLinkIn, routeTo } from "./paths.ts";
import { homeFolders, PRIVATE_HOME, PROGRAM_FOLDERS, SYSTEM_FOLDERS } from "./system.ts";

/** The options of `sandboxProvider`. */
export interface SandboxProviderOptions {
  /**
   * The one folder of this machine that programs can write to, and the one they start in. It must exist, and has the
   * same path inside. It must not be or contain the user's home, `/tmp` or a folder of the system's.
   */
  root: string;
  /** With `true`, programs share the host's network, including its loopback services. The default is no network. */
  network?: boolean;
  /**
   * More folders or files that programs can read, such as a toolchain under the home. One inside `root` becomes
   * read-only. Each must exist, and must not be reached through a link inside `root`.
   */
  readOnly?: readonly string[];
}

/** The options, checked. Their paths are followed only once, so that no later link can redirect them. */
export interface Settings {
  root: Route;
  network: boolean;
  readOnly: Route[];
}

/** These hold the sockets of the user's services, the host's processes, and the machine's devices. */
const NEVER_MOUNTED = ["/run", "/proc", "/sys", "/dev"];

export function settingsFrom(options: SandboxProviderOptions): Settings {
  const { root: folder, network = false, readOnly: paths = [] } = Object(options) as SandboxProviderOptions;
  if (typeof network !== "boolean") throw new RpcError("invalid", "network must be true or false");
  if (!Array.isArray(paths)) throw new RpcError("invalid", "readOnly must be an array of paths");
  const root = checkedRoute(folder, "root", [...SYSTEM_FOLDERS, ...PROGRAM_FOLDERS]);
  if (!statSync(root.real).isDirectory()) throw new RpcError("invalid", `root must be a folder, got ${folder}`);
  requireNoLinkIn(root.real, root, "root");
  const readOnly = paths.map((path, at) => {
    const route = checkedRoute(path, `readOnly[${at}]`, []);
    requireNoLinkIn(root.real, route, `readOnly[${at}]`);
    return route;
  });
  return { root, network, readOnly };
}

function checkedRoute(path: unknown, name: string, alsoKeptOut: string[]): Route {
  if (typeof path !== "string" || path === "" || path.includes("\0")) {
    throw new RpcError("invalid", `${name} must be a path`);
  }
  // Other systems have other paths, and there every open is refused.
  const route = process.platform === "linux" ? routeTo(path) : { real: path, links: [] };
  const refuse = (rule: string): never => {
    throw new RpcError("invalid", `${name} must ${rule}, got ${path}`);
  };
  if (homeFolders().some((home) => isWithin(home, route.real))) refuse("not be or contain the user's home");
  const held = ["/tmp", PRIVATE_HOME, ...alsoKeptOut].find((folder) => isWithin(folder, route.real));
  if (held) refuse(`not be or contain ${held}`);
  const holder = NEVER_MOUNTED.find((folder) => isWithin(route.real, folder));
  if (holder) refuse(`not be in ${holder}`);
  if (!existsSync(route.real)) refuse("exist");
  return route;
}

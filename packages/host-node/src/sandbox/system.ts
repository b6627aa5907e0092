import { existsSync, lstatSync, readdirSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { routeTo } from "./paths.ts";

/** The system's folders, which every sandbox can read. */
// biome-ignore format: a list
export const SYSTEM_FOLDERS = ["/usr", "/etc", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"];

/** Where the system installs programs. */
export const PROGRAM_FOLDERS = ["/usr/bin", "/usr/sbin", "/usr/local/bin", "/bin"];

export const PRIVATE_HOME = "/home/sandbox";

const READABLE_BY_ALL = 0o004;

/** The real paths of the user's home, by `HOME` and by the account, which need not agree. */
export function homeFolders(): string[] {
  const homes = [unlessThrown(homedir), unlessThrown(() => userInfo().homedir)];
  return homes.flatMap((home) => (home ? [routeTo(home).real] : []));
}

/** What not every user may read below `folder`, such as the keys and passwords in `/etc`. */
export function secretsIn(folder: string): string[] {
  return (unlessThrown(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (isSecret(path)) return [path];
    return entry.isDirectory() ? secretsIn(path) : [];
  });
}

/** Whether some users may not read this. A link is readable by all. */
export function isSecret(path: string): boolean {
  return unlessThrown(() => !(lstatSync(path).mode & READABLE_BY_ALL)) ?? false;
}

/**
 * Finds a program that will run unconfined. Only the system's own folders count, because a `PATH` often holds others
 * that a sandbox can write to, such as `node_modules/.bin`.
 */
export function findSystemProgram(name: string): string | undefined {
  return searchPath()
    .filter((folder) => PROGRAM_FOLDERS.includes(folder))
    .map((folder) => join(folder, name))
    .find((each) => existsSync(each));
}

export function findBubblewrap(): string {
  if (process.platform !== "linux") {
    const remedy = "Run the host in a Linux container or virtual machine";
    throw new RpcError("unavailable", `The sandbox needs Linux, and this is ${process.platform}. ${remedy}.`);
  }
  const file = findSystemProgram("bwrap");
  if (file) return file;
  const remedy = 'Install it, as with "apt install bubblewrap", so that bwrap is in /usr/bin and on PATH';
  throw new RpcError("unavailable", `The sandbox needs bubblewrap 0.8 or later. ${remedy}.`);
}

function searchPath(): string[] {
  return (process.env.PATH ?? "/usr/local/bin:/usr/bin:/bin").split(delimiter).filter(isAbsolute);
}

/** All the variables that a sandbox starts with. Only the locale and `PATH` are the host's. */
export function sandboxEnvironment(): NodeJS.ProcessEnv {
  const locale = Object.entries(process.env).filter(([name]) => LOCALE_VARIABLE.test(name));
  return {
    ...Object.fromEntries(locale),
    // A version manager's entry on PATH may be a shim or a link, which the sandbox does not have.
    PATH: [...new Set([...searchPath(), dirname(process.execPath)])].join(delimiter),
    HOME: PRIVATE_HOME,
    // Zsh would greet an empty home with its set-up menu.
    SHELL: existsSync("/bin/bash") ? "/bin/bash" : "/bin/sh",
  };
}

/** The names are spelled out, since SSH forwards `LC_*` and so people carry other things in such variables. */
const LOCALE_VARIABLE =
  /^(LANG|LANGUAGE|LC_(ALL|ADDRESS|COLLATE|CTYPE|IDENTIFICATION|MEASUREMENT|MESSAGES|MONETARY|NAME|NUMERIC|PAPER|TELEPHONE|TIME))$/;

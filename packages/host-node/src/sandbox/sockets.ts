import { lstatSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { routeTo } from "./paths.ts";

/** A line of the kernel's table ends with the name that its socket was bound to. An abstract name begins with `@`. */
const BOUND_NAME = /^\S+(?: +\S+){6} ([^@].*)$/;

/**
 * The real paths of the sockets that this machine's programs have bound. A read-only mount does not keep a program from
 * connecting to one. The kernel does not say where a relative name was bound, so that is looked for in `root`.
 */
export function boundSockets(root: string): string[] {
  const [, ...lines] = (unlessThrown(() => readFileSync("/proc/net/unix", "utf8")) ?? "").split("\n");
  const names = new Set(lines.flatMap((line) => BOUND_NAME.exec(line)?.[1] ?? []));
  const paths = [...names].flatMap((name) => unlessThrown(() => routeTo(resolve(root, name)).real) ?? []);
  return paths.filter((path) => unlessThrown(() => lstatSync(path).isSocket()));
}

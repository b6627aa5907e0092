import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { onTestFinished } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";

export const bwrap = systemProgram("bwrap");

const procFile = (path: string): string => unlessThrown(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";

export function childrenOf(pid: number): number[] {
  const threads = unlessThrown(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads.flatMap((thread) => procFile(`${pid}/task/${thread}/children`).split(" ").filter(Boolean).map(Number));
}

export const descendantsOf = (pid: number): number[] =>
  childrenOf(pid).flatMap((child) => [child, ...descendantsOf(child)]);

export const isRunning = (pid: number): boolean => /\) [^ZX]/.test(procFile(`${pid}/stat`));

/** The bubblewrap that this process started on `root`. */
export function sandboxOn(root: string): number {
  const pid = childrenOf(process.pid).find((child) => procFile(`${child}/cmdline`).includes(`--chdir\0${root}\0`));
  if (!pid) throw new Error("This process has no sandbox on that folder");
  return pid;
}

export const killSandboxOn = (root: string): void => void process.kill(sandboxOn(root), "SIGKILL");

/** A web server outside any sandbox, on a free port or a unix socket. It counts its connections. */
export async function outsideServer(where = { host: "127.0.0.1", port: 0 }) {
  const server = createServer((_, reply) => reply.end("outside")).listen(where);
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const seen = { port: server.address().port, connections: 0 };
  server.on("connection", () => seen.connections++);
  return seen;
}

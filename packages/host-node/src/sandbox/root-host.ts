// A sandbox has the host's user id. Even with no capabilities, root owns the kernel's settings and the device nodes,
// which the sandbox shares with the whole machine. So a host that is root has more to take away.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RpcError } from "@pstdio/rpc";
import { findSystemProgram, isSecret } from "./system.ts";

/** The nodes that bubblewrap takes from the host's `/dev`. */
const SHARED_DEVICES = ["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`);

export const hostIsRoot = (): boolean => process.geteuid?.() === 0;

/** The kernel's reports that only root may read. */
export function kernelSecrets(): string[] {
  return readdirSync("/proc")
    .filter((name) => !/^\d+$/.test(name))
    .map((name) => join("/proc", name))
    .filter(isSecret);
}

/**
 * Makes `command` see `/dev` read-only, so that the devices work but their modes cannot be changed. Bubblewrap keeps
 * that flag on the nodes that it takes from there, but cannot set it without also disabling them. The mount is changed
 * in a namespace of its own, and each step replaces the one before, so `command` is still the host's child.
 */
export function withDevicesReadOnly(command: string[]): string[] {
  const [unshare, mount] = ["unshare", "mount"].map((name) => {
    const file = findSystemProgram(name);
    if (file) return file;
    const remedy = "Install util-linux, or run the host as an ordinary user";
    throw new RpcError("unavailable", `The sandbox of a host that is root needs ${name} on PATH. ${remedy}.`);
  }) as [string, string];
  // Some containers mount each node by itself.
  const mounted = readFileSync("/proc/self/mounts", "utf8");
  const places = ["/dev", ...SHARED_DEVICES.filter((path) => mounted.includes(` ${path} `))];
  const script = [...places.map((path) => `${mount} -n -o remount,bind,ro ${path}`), 'exec "$@"'].join(" && ");
  return [unshare, "--user", "--map-root-user", "--mount", "/bin/sh", "-c", script, "sh", ...command];
}

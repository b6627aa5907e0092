import { readFileSync } from "node:fs";
import { release } from "node:os";
import { RpcError } from "@pstdio/rpc";
import { unlessMissing } from "../state/missing.ts";
import { freeMemoryReturner } from "./free-memory.ts";
import { darwinCalls, posixCalls } from "./libc.ts";
import { linuxInspection } from "./linux-inspection.ts";
import { posixSpawnStarter } from "./linux-spawn.ts";
import { checkLibc, conptyInternals, loadNodePty, nodePtyStarter } from "./node-pty.ts";
import type { Platform } from "./platform.ts";
import { darwinProcesses, linuxProcesses } from "./process-table.ts";
import { terminalInput } from "./terminal-input.ts";
import { unixPlatform } from "./unix.ts";
import { windowsPlatform } from "./windows.ts";

/** The provider needs these facts before any native code has been loaded. */
export const currentShell = process.platform === "win32" ? "cmd" : "posix";
export const windowsBuild = process.platform === "win32" ? Number(release().split(".")[2]) : undefined;
/** On a Mac, only a login shell has Homebrew on its `PATH`. */
export const shellArgs = process.platform === "darwin" ? ["-l"] : [];

let platform: Platform | undefined;

/** Returns this machine's platform. The first call loads native code. */
export function currentPlatform(): Platform {
  platform ??= loadPlatform();
  return platform;
}

function loadPlatform(): Platform {
  if (process.versions.deno) {
    throw new RpcError(
      "unavailable",
      "Local terminals need Node or Bun: Deno cannot use a terminal that native code has opened",
    );
  }
  switch (process.platform) {
    case "linux":
      checkLibc(unlessMissing(() => readFileSync("/proc/self/maps", "utf8")) ?? "");
      return unixPlatform({
        starter: posixSpawnStarter() ?? nodePtyStarter(),
        calls: posixCalls(),
        processes: linuxProcesses(),
        input: terminalInput("linux"),
        utf8Locale: "C.UTF-8",
        lineLimit: 4096,
        inspectTerminal: linuxInspection(),
        afterExit: freeMemoryReturner(),
      });
    case "darwin":
      return unixPlatform({
        starter: nodePtyStarter(),
        calls: posixCalls(),
        processes: darwinProcesses(darwinCalls()),
        input: terminalInput("darwin"),
        utf8Locale: "en_US.UTF-8",
        lineLimit: 1024,
        shellArgs,
      });
    case "win32":
      return windowsPlatform({ spawn: loadNodePty().spawn, internals: conptyInternals });
    default:
      throw new RpcError(
        "unavailable",
        `Local terminals need Linux, macOS or Windows, and this is ${process.platform}`,
      );
  }
}

import { RpcError } from "@pstdio/rpc";
import { freeMemoryReturner } from "./free-memory.ts";
import { darwinCalls, posixCalls } from "./libc.ts";
import { linuxInspection } from "./linux-inspection.ts";
import { loadNativePty, loadNodePty } from "./node-pty.ts";
import type { Platform } from "./platform.ts";
import { darwinProcesses, linuxProcesses } from "./process-table.ts";
import { terminalInput } from "./terminal-input.ts";
import { unixPlatform } from "./unix.ts";
import { windowsPlatform } from "./windows.ts";

/** Known without loading native code. */
export const currentShell = process.platform === "win32" ? "cmd" : "posix";

let platform: Platform | undefined;

/** This machine's platform. The first call loads native code. */
export function currentPlatform(): Platform {
  platform ??= loadPlatform();
  return platform;
}

function loadPlatform(): Platform {
  switch (process.platform) {
    case "linux":
      return unixPlatform({
        native: loadNativePty(),
        calls: posixCalls(),
        processes: linuxProcesses(),
        input: terminalInput("linux"),
        utf8Locale: "C.UTF-8",
        inspectTerminal: linuxInspection(),
        afterExit: freeMemoryReturner(),
      });
    case "darwin":
      return unixPlatform({
        native: loadNativePty(),
        calls: posixCalls(),
        processes: darwinProcesses(darwinCalls()),
        input: terminalInput("darwin"),
        utf8Locale: "en_US.UTF-8",
      });
    case "win32":
      return windowsPlatform({ spawn: loadNodePty().spawn });
    default:
      throw new RpcError(
        "unavailable",
        `Local terminals need Linux, macOS or Windows, and this is ${process.platform}`,
      );
  }
}

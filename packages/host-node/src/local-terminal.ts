import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { assembleNodeHost, type NodeHostOptions } from "./node-host.ts";

/**
 * The terminal API on this machine, in this process, for a program that needs no protection from itself: it runs
 * every line as given, without asking. Disposing it kills what it started.
 */
export function localTerminal(
  options: Omit<NodeHostOptions, "approver"> = {},
): TerminalApi & AsyncDisposable & { dispose(): Promise<void> } {
  const host = assembleNodeHost(options, { trustsEveryCommand: true });
  const { terminal } = createTerminalClient(host.connect({ appId: "local", capabilities: ["terminal"] }).peer);
  return { ...terminal, dispose: host.dispose, [Symbol.asyncDispose]: host.dispose };
}

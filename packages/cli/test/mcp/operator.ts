import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { onTestFinished } from "vitest";

/** The terminal API of a person who sees every session in the folder. */
export function operatorOn(stateDir) {
  const host = createNodeHost({ stateDir, approver: async () => "once" });
  onTestFinished(() => host.dispose());
  return createTerminalClient(host.connect({ appId: "person", capabilities: ["terminal", "operator"] }).peer).terminal;
}

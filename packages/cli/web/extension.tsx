// The example extension. It runs in a sandboxed frame with no network and no token: all it has is its parent.
import { connectToParent } from "@pstdio/rpc/frame";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { createRoot } from "react-dom/client";
import { RunForm } from "./run-form.tsx";
import { Shell } from "./shell.tsx";

const peer = connectToParent();

createRoot(document.getElementById("root") as HTMLElement).render(
  <div className="extension">
    <Shell bridge={createTerminalSessionBridge(createGuestHost(peer))} />
    <RunForm terminal={createTerminalClient(peer).terminal} />
  </div>,
);

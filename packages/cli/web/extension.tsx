// The example extension. It runs in a sandboxed frame with no network and no token: all it has is its parent.
import { connectToParent } from "@pstdio/rpc/frame";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createRoot } from "react-dom/client";
import { Shell } from "./shell.tsx";

const bridge = createTerminalSessionBridge(createGuestHost(connectToParent()));

createRoot(document.getElementById("root") as HTMLElement).render(<Shell bridge={bridge} autoFocus={false} />);

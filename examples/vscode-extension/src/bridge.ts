import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

const vscode = acquireVsCodeApi();
const transport = jsonTransport({
  post: (message) => vscode.postMessage(message),
  listen(listener) {
    const onMessage = ({ data }: MessageEvent): void => listener(data);
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  },
});

/** The webview's way to the extension's host. */
export const bridge = createTerminalSessionBridge(createGuestHost(createPeer(transport)));

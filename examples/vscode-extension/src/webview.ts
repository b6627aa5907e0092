import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { createTerminalView } from "@pstdio/ui/dom";
import { editorAppearance } from "./appearance.ts";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

const vscode = acquireVsCodeApi();
// Only a webview that has a state is restored after a reload.
vscode.setState({});

const transport = jsonTransport({
  post: (message) => vscode.postMessage(message),
  listen(listener) {
    const onMessage = ({ data }: MessageEvent): void => listener(data);
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  },
});
const { terminal } = createTerminalClient(createPeer(transport));

/** Leaves the editor its keys for the command palette and Go to File. */
function isForEditor({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return key === "F1" || ((ctrlKey || metaKey) && key.toLowerCase() === "p");
}

document.body.style.cssText = "box-sizing: border-box; height: 100vh; margin: 0; padding: 4px 0 0 8px";
document.body.style.background = "var(--vscode-editor-background)";
void terminal.reattachSession(document.body.dataset.session ?? "").then((session) => {
  const view = createTerminalView(document.body, { session, passKeys: isForEditor, ...editorAppearance() });
  // The editor focuses the page when its tab is chosen, and changes the root's style for a new theme or font.
  addEventListener("focus", () => view.focus());
  new MutationObserver(() => view.update(editorAppearance())).observe(document.documentElement, { attributes: true });
});

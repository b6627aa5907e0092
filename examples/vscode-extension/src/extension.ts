import type { Host } from "@pstdio/host";
import { createNodeHost } from "@pstdio/host-node";
import { jsonTransport } from "@pstdio/rpc";
import * as vscode from "vscode";

let host: Host | undefined;

export function activate(context: vscode.ExtensionContext): void {
  host = createNodeHost();
  context.subscriptions.push(vscode.commands.registerCommand("pstdio.openShell", () => openShell(context)));
}

export async function deactivate(): Promise<void> {
  await host?.dispose();
}

function openShell({ extensionUri }: vscode.ExtensionContext): void {
  // Otherwise a hidden webview is unloaded, and its shell ends when it loads again.
  const options = { enableScripts: true, retainContextWhenHidden: true };
  const panel = vscode.window.createWebviewPanel("pstdio.shell", "Shell", vscode.ViewColumn.Active, options);
  const { webview } = panel;
  const disposed = new AbortController();
  panel.onDidDispose(() => disposed.abort());

  // Listen before the webview loads: the channel drops what nobody hears.
  const transport = jsonTransport({
    post: (message) => webview.postMessage(message),
    listen(listener) {
      const subscription = webview.onDidReceiveMessage(listener);
      return () => subscription.dispose();
    },
    signal: disposed.signal,
  });
  host?.accept(transport, { appId: "shell-panel", capabilities: ["terminal.session"] });

  const script = webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, "dist", "webview.js"));
  webview.html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}">
    <body><script src="${script}"></script></body>`;
}

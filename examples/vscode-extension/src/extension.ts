import type { Grant, Host } from "@pstdio/host";
import { createNodeHost } from "@pstdio/host-node";
import { jsonTransport } from "@pstdio/rpc";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import * as vscode from "vscode";

const VIEW_TYPE = "pstdio.shell";
const APP = "shell-tabs";
/** With `background`, the shells run in the keeper, which outlasts the extension when its window reloads. */
const OWN_GRANT: Grant = { appId: APP, capabilities: ["terminal", "terminal.session", "background"] };
const WEBVIEW_GRANT: Grant = { appId: APP, capabilities: ["terminal"] };

let host: Host;

export function activate(context: vscode.ExtensionContext): void {
  const { storageUri, globalStorageUri, extensionUri } = context;
  host = createNodeHost({
    stateDir: (storageUri ?? globalStorageUri).fsPath,
    keeper: { script: context.asAbsolutePath("out/keeper.js") },
    screenWorker: context.asAbsolutePath("out/screen-worker.js"),
  });
  const { terminal } = createTerminalClient(host.connect(OWN_GRANT).peer);

  async function fill(panel: vscode.WebviewPanel): Promise<void> {
    const closed = new AbortController();
    panel.onDidDispose(() => closed.abort());
    const id = await shellNamed(terminal, panel.title);
    if (closed.signal.aborted) return void (await terminal.killSession(id));
    showShell(panel.webview, id, extensionUri, closed.signal);
  }

  async function killShells(hasLostItsTab: (name: string) => boolean): Promise<void> {
    for (const { id, name = "" } of await terminal.listSessions())
      if (hasLostItsTab(name)) await terminal.killSession(id);
  }

  context.subscriptions.push(
    vscode.commands.registerCommand("pstdio.openShell", () => {
      // Use the title as the shell's name too. After a reload, a hidden tab is known only by its title.
      const title = `Shell ${crypto.randomUUID().slice(0, 4)}`;
      const options = { retainContextWhenHidden: true };
      return fill(vscode.window.createWebviewPanel(VIEW_TYPE, title, vscode.ViewColumn.Active, options));
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, { deserializeWebviewPanel: fill }),
    // Watch the tabs, because `onDidDispose` never fires for one that has stayed hidden since a reload. A tab that
    // moves is also reported as closed, so check that it has really gone.
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) =>
      killShells((name) => closed.some(({ label }) => label === name) && !hasTab(name)),
    ),
  );
  // Kill shells that have no tab, except in a window with no folder. Those windows share their storage, so the shell
  // may be another window's.
  if (storageUri) void killShells((name) => !hasTab(name));
}

export async function deactivate(): Promise<void> {
  await host.dispose();
}

function hasTab(name: string): boolean {
  return vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(({ label }) => label === name));
}

/** The id of the running shell of that name, or of a new one in the workspace's folder. */
async function shellNamed(terminal: TerminalApi, name: string): Promise<string> {
  const earlier = (await terminal.listSessions()).find((session) => session.name === name);
  if (earlier?.live) return earlier.id;
  if (earlier) await terminal.killSession(earlier.id);
  const shell = await terminal.spawnShell({ name, cwd: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath });
  if (!shell) throw new Error("A shell was not allowed");
  return shell.id;
}

function showShell(webview: vscode.Webview, id: string, extensionUri: vscode.Uri, signal: AbortSignal): void {
  // Listen before the webview loads, because messages that nobody is listening for are dropped.
  const transport = jsonTransport({
    post: (message) => webview.postMessage(message),
    listen(listener) {
      const subscription = webview.onDidReceiveMessage(listener);
      return () => subscription.dispose();
    },
    signal,
  });
  host.accept(transport, WEBVIEW_GRANT);

  const script = webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, "out", "webview.js"));
  webview.options = { enableScripts: true };
  webview.html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}">
    <body data-session="${id}"><script src="${script}"></script></body>`;
}

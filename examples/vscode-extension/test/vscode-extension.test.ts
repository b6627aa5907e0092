import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { addressIn } from "../../../packages/host-node/test/support/background.ts";
import { isRunning } from "../../../packages/host-node/test/support/local-sessions.ts";
import { buildExtension } from "../build.js";

/** One direction of a webview's channel. As in the editor, nothing but JSON crosses, and never at once. */
function channel() {
  const listeners = new Set();
  const deliver = (json) => {
    for (const listener of listeners) listener(JSON.parse(json));
  };
  return {
    post: (message) => void setImmediate(deliver, JSON.stringify(message)),
    listen: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
  };
}

/** Loads the built extension in just enough of the editor, with these tabs open. The real editor is in `test:real`. */
function openWindow(folder, tabs) {
  const hooks = {};
  const [toPage, toExtension] = [channel(), channel()];
  const webview = {
    postMessage: toPage.post,
    onDidReceiveMessage: (listener) => ({ dispose: toExtension.listen(listener) }),
    asWebviewUri: String,
  };
  const panel = (title) => ({ title, webview, onDidDispose() {} });
  const vscode = {
    commands: { registerCommand: (_, run) => (hooks.open = run) },
    window: {
      createWebviewPanel: (_, label) => tabs.push({ label }) && panel(label),
      registerWebviewPanelSerializer: (_, serializer) =>
        (hooks.restore = () => serializer.deserializeWebviewPanel(panel(tabs[0].label))),
      tabGroups: { all: [{ tabs }], onDidChangeTabs: (hear) => (hooks.close = () => hear({ closed: tabs.splice(0) })) },
    },
    workspace: { workspaceFolders: [{ uri: { fsPath: folder } }] },
    ViewColumn: {},
    Uri: { joinPath() {} },
  };
  const file = join(folder, "extension/out/extension.js");
  const module = {};
  const require = (name) => (name === "vscode" ? vscode : createRequire(file)(name));
  compileFunction(readFileSync(file, "utf8"), ["module", "require", "__filename"])(module, require, file);
  const asAbsolutePath = (path) => join(folder, "extension", path);
  module.exports.activate({ subscriptions: [], storageUri: { fsPath: join(folder, "state") }, asAbsolutePath });

  function shownShell() {
    const { terminal } = createTerminalClient(
      createPeer(jsonTransport({ post: toExtension.post, listen: toPage.listen })),
    );
    return terminal.reattachSession(/data-session="(.*?)"/.exec(webview.html)[1]);
  }
  return { ...hooks, shownShell, quit: module.exports.deactivate };
}

test("the built extension keeps a shell through a reload, and ends it with its tab", async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "vsix-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await buildExtension(join(folder, "extension"), `${process.platform}-${process.arch}`);
  const tabs = [];
  const first = openWindow(folder, tabs);
  await first.open();
  await (await first.shownShell()).write('echo "pid=$$ in $PWD"\r');
  await first.quit();

  const second = openWindow(folder, tabs);
  await second.restore();
  const { lines } = await (await second.shownShell()).waitFor({ text: `in ${folder}` });
  const [shellPid, keeperPid] = [Number(/pid=(\d+)/.exec(lines.join())[1]), addressIn(join(folder, "state")).pid];
  expect(isRunning(shellPid)).toBe(true);
  await second.close();
  expect(isRunning(shellPid)).toBe(false);
  await second.quit();
  await expect.poll(() => isRunning(keeperPid)).toBe(false);
});

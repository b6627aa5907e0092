// Just enough of VS Code for one webview. As there, nothing but JSON crosses, and never at once.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";

const page = new EventTarget();
const panel = new EventTarget();
const commands = new Map();

function post(target, message) {
  const json = JSON.stringify(message);
  setImmediate(() => target.dispatchEvent(new MessageEvent("message", { data: JSON.parse(json) })));
}

function on(type, listener) {
  const hear = ({ data }) => listener(data);
  panel.addEventListener(type, hear);
  return { dispose: () => panel.removeEventListener(type, hear) };
}

const webview = {
  postMessage: (message) => post(page, message),
  onDidReceiveMessage: (listener) => on("message", listener),
  asWebviewUri: (uri) => uri,
};
const vscode = {
  commands: { registerCommand: (name, run) => commands.set(name, run) },
  window: { createWebviewPanel: () => ({ webview, onDidDispose: (listener) => on("dispose", listener) }) },
  ViewColumn: { Active: -1 },
  Uri: { joinPath: (...parts) => parts.join("/") },
};
const require = createRequire(import.meta.url);
const globals = {
  require: (name) => (name === "vscode" ? vscode : require(name)),
  acquireVsCodeApi: () => ({ postMessage: (message) => post(panel, message) }),
  addEventListener: page.addEventListener.bind(page),
  removeEventListener: page.removeEventListener.bind(page),
};

/** Runs a CommonJS file with what VS Code would give it, and returns its exports. */
export function load(file) {
  const module = {};
  compileFunction(readFileSync(file, "utf8"), ["module", ...Object.keys(globals)])(module, ...Object.values(globals));
  return module.exports;
}

export const executeCommand = (name) => commands.get(name)();
export const closePanel = () => panel.dispatchEvent(new Event("dispose"));

import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { approvalDialog } from "@pstdio/ui/dom";
import { Terminal, TerminalPanel } from "@pstdio/ui/terminal";
import { createElement, createRef, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { mockBridge } from "./mock.ts";

const { mock, peer, bridge } = mockBridge();
const root = createRoot(document.body.appendChild(document.createElement("div")));
const withShell = createMockHost({ shell: true });
const shellPeer = withShell.connect({ appId: "a", capabilities: ["terminal", "terminal.session"] }).peer;
const { terminal } = createTerminalClient(shellPeer);
const answers = [];
const prompts = {};

function render(props) {
  root.render(
    createElement(StrictMode, null, createElement(TerminalPanel, { peer, style: { height: 300 }, ...props })),
  );
}

const ref = createRef();

function renderTerminal() {
  root.render(createElement(StrictMode, null, createElement(Terminal, { bridge, ref })));
}

function ask(command, rest) {
  prompts[command] = new AbortController();
  const request = { appId: "notes", appName: "Notes", why: "It is not allowed yet.", cwd: null, word: "git" };
  const asked = approvalDialog({ ...request, command, ...rest }, prompts[command].signal);
  void asked.then((answer) => answers.push([command, answer]));
}

Object.assign(window, {
  mock,
  withShell,
  shellPeer,
  terminal,
  root,
  render,
  renderTerminal,
  ref,
  ask,
  answers,
  prompts,
  approvalDialog,
});

import { approvalDialog } from "@pstdio/ui/dom";
import { TerminalPanel } from "@pstdio/ui/terminal";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { mockBridge } from "./mock.ts";

const { mock, peer } = mockBridge();
const root = createRoot(document.body.appendChild(document.createElement("div")));
const answers = [];
const prompts = {};

function render(props) {
  root.render(
    createElement(StrictMode, null, createElement(TerminalPanel, { peer, style: { height: 300 }, ...props })),
  );
}

function ask(command, rest) {
  prompts[command] = new AbortController();
  const request = { appId: "notes", appName: "Notes", why: "It is not allowed yet.", cwd: null, word: "git" };
  const asked = approvalDialog({ ...request, command, ...rest }, prompts[command].signal);
  void asked.then((answer) => answers.push([command, answer]));
}

Object.assign(window, { mock, root, render, ask, answers, prompts, approvalDialog });

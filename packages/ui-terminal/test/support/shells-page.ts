import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { createTerminalView } from "@pstdio/ui/dom";
import { TerminalPanel } from "@pstdio/ui/terminal";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";

const { url, token, panel } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const connect = () => connectToServer(url, { token });
const { terminal } = createTerminalClient(connect);
const heard = [];

function newBox() {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "width: 700px; height: 300px";
  return box;
}

/** A view whose callbacks all add to `heard`. */
function show(options) {
  const hear = (event) => heard.push(event);
  window.view = createTerminalView(newBox(), { onCommand: hear, onCwdChange: hear, onFileLink: hear, ...options });
}

const root = panel && createRoot(newBox());
const source = panel === "peer" ? { peer: connect() } : { terminal };
if (root) root.render(createElement(StrictMode, null, createElement(TerminalPanel, source)));
const newBridge = () => createTerminalSessionBridge(createGuestHost(connect()));
Object.assign(window, { terminal, heard, show, newBridge, root });

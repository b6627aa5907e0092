import { createTerminalView } from "@pstdio/ui/dom";
import { mockBridge, screenText } from "./mock.ts";

const violations = [];
document.addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));

/** Shows a view in a new box, which `place` puts in the page. */
export function show(css, options = {}, place = (box) => document.body.append(box)) {
  const box = document.createElement("div");
  box.style.cssText = css;
  place(box);
  return { box, view: createTerminalView(box, { bridge: window.bridge, ...options }) };
}

function twoFrames() {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

Object.assign(window, mockBridge(), { show, screenText, twoFrames, violations });

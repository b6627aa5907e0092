// @vitest-environment jsdom
import "@pstdio/ui/jsdom";
import { approvalDialog } from "@pstdio/ui/dom";
import { createScriptedTerminalBridge, Terminal } from "@pstdio/ui/terminal";
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { expect, onTestFinished, test, vi } from "vitest";

test.for(["the document", "a shadow root"])(
  "Terminal shows output and the exit in %s, and logs no error",
  async (place) => {
    const logged = vi.spyOn(console, "error");
    const outer = document.body.appendChild(document.createElement("div"));
    const container = place === "the document" ? outer : outer.attachShadow({ mode: "open" });
    const root = createRoot(container);
    onTestFinished(() => root.unmount());
    const bridge = createScriptedTerminalBridge({ initial: [{ data: "héllo" }, { exit: { code: 3 } }] });
    root.render(createElement(Terminal, { bridge }));
    await expect.poll(() => container.textContent).toMatch(/héllo.*code 3/s);
    expect(logged).not.toHaveBeenCalled();
  },
);

test("an approval's dialog opens, and closing it denies", async () => {
  const answer = approvalDialog({ appId: "mine", appName: "Mine", command: "make", why: "To build" });
  const dialog = document.querySelector("dialog[open]");
  expect(dialog.textContent).toContain("make");
  dialog.close();
  expect(await answer).toBe("deny");
});

import { mkdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser } from "../../../../test/support/browser.ts";
import { startServe } from "../run-cli.ts";
import { endKeeper, startMcp } from "./client.ts";

test.skipIf(!chromium)("a person watches an agent's session in the dashboard, and types into it", async () => {
  const { link, stateDir } = await startServe();
  mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  onTestFinished(() => endKeeper(stateDir));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { call, spawn } = await startMcp(stateDir, "--name", "editor");
  const page = await browser.newPage({ viewport: { width: 1300, height: 900 } });
  // Without WebGL the terminal draws into the DOM, where a test can read it.
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
  await page.goto(link);

  const id = await spawn("node");
  const pane = page.getByRole("region", { name: "Sessions" });
  await pane.getByRole("button", { name: "mcp-editor" }).click();
  await call("submit", { id, text: "1111 * 6" });
  await expect.poll(() => pane.locator(".xterm-rows").textContent()).toContain("6666");

  await pane.locator(".xterm-screen").click();
  await page.keyboard.type("let typed = 1111 * 7\n");
  await call("wait", { id, text: "undefined" });
  expect(await call("submit", { id, text: "typed" })).toContain("Output:\n7777\n");
});

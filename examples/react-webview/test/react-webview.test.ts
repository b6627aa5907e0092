import { expect, test } from "vitest";
import { chromium } from "../../../test/support/browser.ts";
import { openExample } from "../../../test/support/example-page.ts";

test.skipIf(!chromium)("the sandboxed webview runs what is typed, and hears of the exit", async () => {
  const { page, frame } = await openExample(new URL("..", import.meta.url));
  await frame.locator("[data-status=open]").click();
  await page.keyboard.type("echo answer=$((6 * 7)); exit 3\n");
  await expect.poll(() => frame.locator(".xterm-rows").textContent()).toContain("answer=42");
  await expect.poll(() => frame.locator("h1").textContent()).toBe("Ended with 3");
});

import { expect, test } from "vitest";
import { chromium } from "../../../test/support/browser.ts";
import { openExample } from "../../../test/support/example-page.ts";

test.skipIf(!chromium)("once the user allows it, the app runs a command and shows a live program", async () => {
  const { page, frame, stdin, output } = await openExample(new URL("..", import.meta.url));
  for (const command of ["node --version", "node"]) {
    await expect.poll(output).toContain(`Run "${command}"?`);
    stdin.write("once\n");
  }
  await expect.poll(() => frame.locator("#version").textContent()).toMatch(/^Node v\d+/);
  await frame.getByText("Welcome to Node.js").waitFor();
  await frame.locator("#view").click();
  await page.keyboard.type("111 * 111\n");
  await expect.poll(() => frame.locator(".xterm-rows").textContent()).toContain("12321");
});

import { expect, test } from "vitest";
import { isRunning } from "../../../packages/host-node/test/support/local-sessions.ts";
import { chromium } from "../../../test/support/browser.ts";
import { openExample } from "../../../test/support/example-page.ts";

test.skipIf(!chromium)("once the user allows it, the app runs a command and shows a live program", async () => {
  const { page, frame, stdin, output } = await openExample(new URL("..", import.meta.url));
  expect(output()).toContain('Programs that it may run without asking: "whoami"');
  await frame.getByText(/^Hello, \S/).waitFor();
  await frame.getByText("Waiting for your answer").waitFor();
  for (const command of ["node --version", "node"]) {
    await expect.poll(output).toContain(`Run "${command}"?`);
    stdin.write("once\n");
  }
  await expect.poll(() => frame.locator("#version").textContent()).toMatch(/^Node v\d+/);
  await frame.getByText("Welcome to Node.js").waitFor();
  expect(await frame.locator("#status").textContent()).toBe("");
  await frame.locator("#view").click();
  await page.keyboard.type("111 * 111\n");
  await expect.poll(() => frame.locator(".xterm-rows").textContent()).toContain("12321");
});

test.skipIf(!chromium)("each of two tabs gets its answer, and a tab that goes leaves no program behind", async () => {
  const { page, frame, stdin, output } = await openExample(new URL("..", import.meta.url));
  const other = await page.context().browser().newPage();
  await other.goto(page.url());
  for (let asked = 1; asked <= 4; asked++) {
    await expect.poll(() => output().match(/Run "/g)).toHaveLength(asked);
    stdin.write("once\n");
  }
  async function pidOf(root) {
    await root.getByText("Welcome to Node.js").waitFor();
    await root.locator("textarea").pressSequentially("'pid ' + process.pid\n");
    return Number(
      /\d+/.exec(
        await root
          .getByText(/'pid \d+'/)
          .first()
          .textContent(),
      ),
    );
  }
  const pids = [await pidOf(frame), await pidOf(other.frameLocator("iframe"))];
  await page.reload();
  await expect.poll(() => pids.map(isRunning)).toEqual([false, true]);
});

test.skipIf(!chromium).for(["..", "../../react-webview"])("%s says so when its token is wrong", async (folder) => {
  const { page } = await openExample(new URL(`${folder}/`, import.meta.url));
  await page.goto(`${page.url()}x`);
  expect(await page.getByRole("alert").textContent()).toContain("The server refused this page");
});

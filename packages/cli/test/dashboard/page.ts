import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchBrowser } from "../../../../test/support/browser.ts";
import { run, startServe } from "../run-cli.ts";

export const button = (root, name) => root.getByRole("button", { name, exact: true });

/** A terminal, as a person uses it. */
function terminalIn(page, root) {
  const lines = async () =>
    (await root.locator(".xterm-rows > div").allTextContents()).map((line) => line.replaceAll("\xa0", " ").trim());
  const enter = async (line) => {
    await root.locator(".xterm-screen").click();
    await page.keyboard.type(`${line}\n`);
  };
  let asked = 0;
  return {
    root,
    lines,
    enter,
    /** What the shell expands `words` to. */
    async ask(words) {
      const mark = `answer${++asked}:`;
      await enter(`clear; echo ${mark}${words}`);
      const answer = async () => (await lines()).find((line) => line.startsWith(mark))?.slice(mark.length);
      await expect.poll(answer).toBeDefined();
      return answer();
    },
  };
}

/** Gives the way to open a dashboard, on a server of its own. A CSP violation or an uncaught error fails the test. */
export function useDashboard() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  return async function open(linkFor = ({ link }) => link) {
    const server = await startServe();
    const page = await (await browser.newContext({ viewport: { width: 1440, height: 900 } })).newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    // Without WebGL the terminal draws into the DOM, where a test can read it and where a CSP bites hardest.
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
      };
      window.heard = [];
      addEventListener("message", ({ data }) => heard.push(JSON.stringify(data)));
    });
    onTestFinished(async () => {
      await page.context().close();
      expect(faults).toEqual([]);
    });
    await page.goto(linkFor(server));
    const extension = terminalIn(page, page.frameLocator("iframe"));
    return {
      server,
      page,
      faults,
      screen: terminalIn(page, page.locator(".screen:visible")),
      row: (name) => page.getByRole("option", { name }),
      /** Starts a program from the command line, and gives its id. */
      start: async (...words) => (await run("new", "--state-dir", server.stateDir, ...words)).stdout.trim(),
      async openExtension() {
        await page.locator("[data-status=open]").waitFor();
        await page.getByRole("link", { name: "Example extension" }).click();
        await extension.root.locator("[data-status=open]").waitFor();
        return extension;
      },
    };
  };
}

/** Checks a page or a frame, in light and in dark. */
export async function expectAccessible(page, frame = page) {
  await frame.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await frame.evaluate(async () => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return window.axe.run({ iframes: false, preload: false });
    });
    expect(passes.map(({ id }) => id)).toContain("color-contrast");
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
}

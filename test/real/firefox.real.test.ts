import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServe } from "../../packages/cli/test/run-cli.ts";
import { debianPackage, npmPackages } from "./install.ts";

async function launchFirefox(home) {
  const [root, tools] = await Promise.all([
    debianPackage("firefox-esr"),
    npmPackages("puppeteer", ["puppeteer-core@24"]),
  ]);
  const libraries = readdirSync(join(root, "usr/lib")).map((name) => join(root, "usr/lib", name));
  const browser = await createRequire(join(tools, "index.js"))("puppeteer-core").launch({
    browser: "firefox",
    executablePath: join(root, "usr/lib/firefox-esr/firefox-esr"),
    env: { HOME: home, LD_LIBRARY_PATH: libraries.join(":") },
    // Every name leads to this machine, so the browser's own services reach nobody.
    extraPrefsFirefox: { "network.dns.forceResolve": "127.0.0.1" },
  });
  onTestFinished(() => browser.close());
  return browser;
}

test("in Firefox the dashboard and its sandboxed frame take typing, copy and paste, under the strict CSP", async () => {
  const { link, home } = await startServe();
  const page = await (await launchFirefox(home)).newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.evaluateOnNewDocument(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => violations.push(violatedDirective));
  });
  await page.goto(link);
  const { keyboard } = page;
  async function shortcut(key) {
    for (const held of ["Control", "Shift"]) await keyboard.down(held);
    await keyboard.press(key);
    for (const held of ["Control", "Shift"]) await keyboard.up(held);
  }

  async function useShell(frame, word) {
    const rows = () => frame.$$eval(".xterm-rows > div", (all) => all.map((row) => row.textContent.trim()));
    await (await frame.waitForSelector("[data-status=open]")).click();
    await keyboard.type(`printf '\\e[38;2;10;100;230m%s\\e[m\\n' ${word}-é\n`);
    await expect.poll(rows).toContain(`${word}-é`);
    const colours = await frame.$$eval(".xterm-rows span", (all) => all.map((span) => getComputedStyle(span).color));
    expect(colours).toContain("rgb(10, 100, 230)");

    await frame.waitForSelector("[data-state=succeeded]");
    await shortcut("ArrowUp");
    await shortcut("C");
    await keyboard.type("echo pasted-");
    await shortcut("V");
    await keyboard.press("Enter");
    await expect.poll(rows).toContain(`pasted-${word}-é`);
    expect(await frame.evaluate(() => violations)).toEqual([]);
  }
  await useShell(page, "page");
  await page.click("a[href*=extension]");
  await useShell(await (await page.waitForSelector("iframe")).contentFrame(), "frame");
  expect(errors).toEqual([]);

  // This shows that a violation would have been noticed.
  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement("style"), { textContent: "a{}" })),
  );
  await expect.poll(() => page.evaluate(() => violations)).toHaveLength(1);
});

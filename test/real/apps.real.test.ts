import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { chromium, launchBrowser } from "../support/browser.ts";
import { freePort } from "../support/free-port.ts";
import { expectBundleWorks, expectPageTypesCompile } from "../support/installed-checks.ts";
import { createProject, pack, run, start } from "../support/installs.ts";

// biome-ignore format: one line for each tool
const TOOLS = [
  "next@16", "react@19", "react-dom@19",
  "vite@7",
  "esbuild@0.28",
  "jest@30", "jest-environment-jsdom@30", "@testing-library/react@16", "@testing-library/dom@10",
];

const folder = mkdtempSync(join(tmpdir(), "pstdio-apps-"));
const project = join(folder, "project");
const bin = (name) => join(project, "node_modules/.bin", name);
let tarballs;

async function install(into, names, tools) {
  createProject(into);
  await run(into, "npm", "install", "--no-audit", ...names.map((name) => tarballs[`@pstdio/${name}`]), ...tools);
}

beforeAll(async () => {
  tarballs = await pack(folder);
  await install(project, ["rpc", "contract", "sdk", "console-client", "ui", "host", "host-node"], TOOLS);
  cpSync(join(root, "test/real/apps"), project, { recursive: true });
});
afterAll(() => rmSync(folder, { recursive: true }));

async function expectLastingShell(url) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  const view = page.locator(".pstdio-terminal[data-status=open]");
  await view.locator("textarea").pressSequentially("echo answer-$((6 * 7))\n");
  await expect.poll(() => view.innerText()).toContain("answer-42");
  await page.reload();
  await expect.poll(() => view.innerText()).toContain("answer-42");
  expect(errors).toEqual([]);
}

test.skipIf(!chromium)("Next.js builds Terminal in a server component, and a host in a route", async () => {
  const app = join(project, "next");
  await run(app, "env", "NEXT_TELEMETRY_DISABLED=1", bin("next"), "build");
  const variables = { PORT: await freePort(), NEXT_TELEMETRY_DISABLED: "1" };
  await start(app, [bin("next"), "start", "--hostname", "127.0.0.1"], /Ready/, variables);
  const url = `http://127.0.0.1:${variables.PORT}`;
  expect(await (await fetch(`${url}/answer`, { method: "POST" })).text()).toBe("42");
  await expectLastingShell(url);
});

test.skipIf(!chromium).for(["createServer", "preview"])(
  "Vite's %s gives a lasting shell under StrictMode",
  async (mode) => {
    const app = join(project, "vite");
    writeFileSync(join(app, "vite.config.mjs"), 'export default { esbuild: { jsx: "automatic" } };');
    if (mode === "preview") await run(app, bin("vite"), "build");
    await expectLastingShell(await start(app, ["server.mjs", mode], /(?<=^Open ).*/));
  },
);

test("esbuild makes one CommonJS file of a host", () => expectBundleWorks(project, bin("esbuild")));

test("Jest renders Terminal in jsdom, with @pstdio/ui/jsdom", async () => {
  const app = join(project, "jest");
  const config = {
    testEnvironment: "jsdom",
    setupFiles: ["@pstdio/ui/jsdom"],
    testMatch: ["**/*.check.js"],
    transform: {},
  };
  const { stderr } = await run(app, bin("jest"), "--config", JSON.stringify({ ...config, rootDir: app }));
  expect(stderr).toContain("1 passed");
  expect(stderr).not.toContain("console.error");
});

test("the clients and the views install without zod, and their types compile", async () => {
  const page = join(folder, "page");
  await install(page, ["rpc", "contract", "sdk", "console-client", "ui"], []);
  expect(existsSync(join(page, "node_modules/zod"))).toBe(false);
  await expectPageTypesCompile(page);
});

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { build } from "esbuild";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { packages, root, version } from "../../scripts/workspace.js";
import { chromium, launchBrowser, serveFiles } from "../support/browser.ts";
import { expectBundleWorks, expectPageTypesCompile } from "../support/installed-checks.ts";
import { pack, run, start, tarballInstall } from "../support/installs.ts";
import { scale } from "../support/system.ts";
import { testFirstSteps } from "./first-steps.ts";
import { testTheKit } from "./test-kit.ts";

/** Scripts that are run or served, never imported, and so have no types. */
const SCRIPTS = ["./keeper", "./screen-worker", "./global.js"];

const folder = mkdtempSync(join(tmpdir(), "pstdio-tarballs-"));
const project = join(folder, "project");
let tarballs;
beforeAll(async () => {
  tarballs = await pack(folder);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

describe.each(packages.map(({ manifest }) => manifest))("$name", (manifest) => {
  const tarball = () => new Uint8Array(readFileSync(tarballs[manifest.name]));

  test("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: tarball().buffer }, level: "warning" });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test.skipIf(manifest.bin)("has the right types however it is resolved", async () => {
    const result = await checkPackage(createPackageFromTarballData(tarball()), { excludeEntrypoints: SCRIPTS });
    expect(result).toMatchObject({ types: { kind: "included" }, problems: [] });
  });

  test.skipIf(manifest.bin)("needs no zod", () => expect(manifest.dependencies ?? {}).not.toHaveProperty("zod"));

  test("has a changelog that starts with this version", () => {
    const changelog = createPackageFromTarballData(tarball()).readFile(`/node_modules/${manifest.name}/CHANGELOG.md`);
    expect(/^## (.*)/m.exec(changelog)[1]).toBe(version);
  });

  test("has a licence, and a README whose links work outside the repository", () => {
    const files = createPackageFromTarballData(tarball());
    const path = (file) => `/node_modules/${manifest.name}/${file}`;
    const links = [...files.readFile(path("README.md")).matchAll(/\]\((?!https?:|#)([^)#\s]+)/g)].map(([, to]) => to);
    expect(["LICENSE", ...links].filter((file) => !files.fileExists(path(file)))).toEqual([]);
  });
});

const bundlers = {
  async esbuild() {
    const outdir = join(project, "esbuild");
    await build({ absWorkingDir: project, entryPoints: ["page.js", "frame.js"], bundle: true, format: "esm", outdir });
    for (const page of ["index.html", "frame.html"]) cpSync(join(project, page), join(outdir, page));
  },
  vite: () => run(project, process.execPath, "node_modules/vite/bin/vite.js", "build"),
};

function servable(site) {
  const names = readdirSync(site, { recursive: true }).filter((name) => /\.(html|js)$/.test(name));
  // A sandboxed frame's origin is opaque, so its modules need CORS.
  const script = { type: "text/javascript", headers: { "access-control-allow-origin": "*" } };
  const file = (name) => ({ body: readFileSync(join(site, name)), ...(name.endsWith(".js") && script) });
  return Object.fromEntries(names.map((name) => [`/${name}`, file(name)]));
}

describe("installed outside the repository", () => {
  beforeAll(() => tarballInstall[scale("linked", "real")](project, tarballs), 600_000);

  testFirstSteps(project, { prefix: "@pstdio/", commandPackage: "@pstdio/cli" });
  testTheKit(project);

  test("a host works in one CommonJS bundle", () =>
    expectBundleWorks(project, join(root, "node_modules/.bin/esbuild")));

  test("a page's types compile with no Node types and no Disposable", () => expectPageTypesCompile(project));

  test.for(["terminal.js", "terminal.cjs"])("%s is a client module for React's server components", (file) => {
    const text = readFileSync(join(project, "node_modules/@pstdio/ui/dist", file), "utf8");
    expect(text).toMatch(/^(?:"use strict";\s*)?"use client"/);
  });

  test.skipIf(!chromium).each(scale(["esbuild"], ["esbuild", "vite"]))(
    "a sandboxed frame built by %s has bytes and a Terminal from an adapter in another process",
    async (bundler) => {
      await bundlers[bundler]();
      const site = await serveFiles(servable(join(project, bundler)));
      onTestFinished(() => site.close());
      const access = await start(project, ["server.mjs", site.origin], /^url=.*/);
      const browser = await launchBrowser();
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error));
      await page.goto(`${site.origin}/index.html#${access}`);

      const view = page.frameLocator("iframe").locator(".pstdio-terminal[data-status=open]");
      const bytes = Array.from({ length: 4096 }, (_, index) => index % 256);
      expect(await view.evaluate(() => window.origin)).toBe("null");
      expect(await view.evaluate((_, sent) => window.exchange(sent), bytes)).toEqual(bytes.map((byte) => 255 - byte));
      await view.locator(".xterm-helper-textarea").pressSequentially("hello");
      await expect.poll(() => view.innerText()).toContain("HELLO");
      expect(errors).toEqual([]);
    },
  );
});

import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { compileErrors, samplesOfDocs } from "../support/doc-samples.ts";
import { run } from "../support/installs.ts";
import { scale } from "../support/system.ts";
import { extractRelease, hasChangedSinceRelease, hasRelease } from "./release.ts";

/** The changelog's upgrade steps, as a patch to the released docs and examples. It exists only if there are any. */
const UPGRADE_PATCH = join(root, "test/promises/upgrade.patch");

describe.skipIf(!hasRelease())("with today's packages, the release's", () => {
  let folder;
  const foldersIn = (parent) =>
    readdirSync(join(folder, parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${parent}/${name}`);

  // The folder holds the released docs, examples and tests. Its packages and dependencies are links to today's.
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "pstdio-released-")));
    await extractRelease(folder, ":(exclude,glob)packages/*/src/**", ":(exclude,glob)packages/*/package.json");
    const links = [
      "node_modules",
      ...foldersIn("examples").map((example) => `${example}/node_modules`),
      ...foldersIn("packages").flatMap((each) => [`${each}/package.json`, `${each}/dist`]),
    ];
    for (const path of links.filter((each) => existsSync(join(root, each))))
      symlinkSync(join(root, path), join(folder, path));
    if (existsSync(UPGRADE_PATCH)) await run(folder, "git", "apply", UPGRADE_PATCH);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test("doc samples compile", () => {
    expect(compileErrors(samplesOfDocs(folder))).toBe("");
  }, 180_000);

  test("examples and Getting started pass their own tests", async ({ skip }) => {
    const programs = [
      { source: "docs/getting-started.md", tests: "test/getting-started" },
      ...foldersIn("examples").map((example) => ({ source: example, tests: `${example}/test/` })),
    ].filter(({ source }) => source.endsWith(".md") || existsSync(join(folder, source, "test")));
    // Today's tests already run whatever has not changed, so only the full soak runs it a second time.
    const wanted = programs.filter(({ source }) => scale(hasChangedSinceRelease(source), true));
    skip(wanted.length === 0, "none has changed since the release");
    const vitest = ["node_modules/vitest/vitest.mjs", "run", "--no-color", "--maxWorkers=1"];
    const { stdout } = await run(folder, process.execPath, ...vitest, ...wanted.map(({ tests }) => tests));
    expect(stdout).toMatch(/Test Files +\d+ (passed|skipped)/);
  }, 900_000);
});

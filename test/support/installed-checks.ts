import { join } from "node:path";
import { expect } from "vitest";
import { root } from "../../scripts/workspace.js";
import { run } from "./installs.ts";

/** Builds `bundled.mjs` as CommonJS with no setting but the native packages, and runs it. */
export async function expectBundleWorks(project, esbuild) {
  const flags = ["--bundle", "--platform=node", "--format=cjs", "--external:node-pty", "--external:koffi"];
  await run(project, esbuild, "bundled.mjs", ...flags, "--outfile=out/bundled.cjs");
  const { stdout, stderr } = await run(project, process.execPath, "out/bundled.cjs");
  expect(stdout).toBe("42\n");
  expect(stderr).toMatch(/screen-thread\.cjs does not exist.*screenWorker/);
}

export async function expectPageTypesCompile(project) {
  const flags = "--strict --noEmit --module preserve --target es2022 --lib es2022,dom --typeRoots none".split(" ");
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  expect((await run(project, process.execPath, tsc, ...flags, "page-types.ts")).stdout).toBe("");
}

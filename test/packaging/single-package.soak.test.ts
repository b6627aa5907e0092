import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { derivedFields } from "../../scripts/single-package/layout.js";
import { packages, readManifest, root } from "../../scripts/workspace.js";
import { run, singleInstall } from "../support/installs.ts";
import { scale } from "../support/system.ts";
import { testFirstSteps } from "./first-steps.ts";

const project = mkdtempSync(join(tmpdir(), "pstdio-git-"));
const manifest = readManifest(root);
const node = (...args) => run(project, process.execPath, ...args);
beforeAll(() => singleInstall[scale("linked", "real")](project), 1_200_000);
afterAll(() => rmSync(project, { recursive: true, force: true }));

test("the root's version, exports and runtime dependencies are those of the packages", () => {
  const derived = derivedFields();
  expect(manifest, "Run `npm run manifest`, then install").toEqual({ ...manifest, ...derived });
});

test("the root has no range that npm cannot read", () => {
  expect(JSON.stringify(manifest)).not.toMatch(/"(workspace|catalog|link):/);
});

test("every library loads as a subpath, as ESM and as CommonJS", async () => {
  const specifiers = Object.keys(manifest.exports)
    // vitest refuses to be required.
    .filter((subpath) => manifest.exports[subpath].import && subpath !== "./host-node/vitest")
    .map((subpath) => `pstdio${subpath.slice(1)}`);
  const source = `for (const name of process.argv.slice(1)) import(name).then(() => require(name) && console.log(name))`;
  const { stdout } = await node("-e", source, ...specifiers);
  expect(stdout.trim().split("\n").sort()).toEqual(specifiers.sort());
  expect(existsSync(join(project, "node_modules/@pstdio"))).toBe(false);
});

test("the libraries have types, which fit each other", async () => {
  const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "esnext"];
  expect((await node(join(root, "node_modules/typescript/bin/tsc"), ...flags, "typed.mts")).stdout).toBe("");
});

test("the screen worker and the keeper are found", async () => {
  expect(await node("sessions.mjs")).toEqual({ stdout: "terminal\nbackground\n", stderr: "" });
  const address = join(project, "state/keeper/address.json");
  const { pid } = JSON.parse(readFileSync(address, "utf8"));
  // It leaves by itself, and must have done so before its folder is removed.
  await expect.poll(() => existsSync(address) && existsSync(`/proc/${pid}/cwd`)).toBe(false);
});

testFirstSteps(project, { prefix: "pstdio/", commandPackage: "pstdio" });

test.runIf(scale(false, true))("the changelog ships with the changelogs that it links to", () => {
  const installed = (file) => join(project, "node_modules/pstdio", file);
  const links = [...readFileSync(installed("CHANGELOG.md"), "utf8").matchAll(/\]\((.+?)\)/g)].map(([, to]) => to);
  expect(links.filter((file) => existsSync(installed(file)))).toHaveLength(packages.length);
});

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { expect } from "vitest";
import { readManifest, root, version } from "../../scripts/workspace.js";
import { run, start } from "./installs.ts";
import { scale, systemProgram } from "./system.ts";

export const python = systemProgram("python3");

/** Builds `bundled.mjs` as CommonJS with no setting but the native packages, and runs it. */
export async function expectBundleWorks(project, esbuild) {
  const flags = ["--bundle", "--platform=node", "--format=cjs", "--external:node-pty", "--external:koffi"];
  await run(project, esbuild, "bundled.mjs", ...flags, "--outfile=out/bundled.cjs");
  const { stdout, stderr } = await run(project, process.execPath, "out/bundled.cjs");
  expect(stdout).toBe("42\n");
  expect(stderr).toMatch(/screen-worker\.js does not exist.*screenWorker/);
}

export async function expectPageTypesCompile(project) {
  const flags = "--strict --noEmit --module preserve --target es2022 --lib es2022,dom --typeRoots none".split(" ");
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  expect((await run(project, process.execPath, tsc, ...flags, "page-types.ts")).stdout).toBe("");
}

/** Runs the README's sample that drives Python. `prefix` is what an import of our packages starts with in `project`. */
export async function expectReadmeScriptRuns(project, prefix) {
  const samples = [...readFileSync(join(root, "README.md"), "utf8").matchAll(/^```tsx?\n(.*?)^```/gms)];
  const [, sample] = samples.find(([, code]) => code.includes("localTerminal("));
  const { code } = await transform(sample.replaceAll("@pstdio/", prefix), { loader: "ts", target: "node20" });
  writeFileSync(join(project, "readme.mjs"), code);
  expect(await run(project, process.execPath, "readme.mjs")).toEqual({ stdout: "42\n", stderr: "" });
}

/** Checks the `pstdio-term` that the package `owner` installed. Only a real install links it into `.bin`. */
export async function expectCommandWorks(project, owner) {
  const folder = join(project, "node_modules", owner);
  const bin = scale(join(folder, readManifest(folder).bin["pstdio-term"]), "node_modules/.bin/pstdio-term");
  expect((await run(project, process.execPath, bin, "--version")).stdout).toBe(`${version}\n`);

  const link = await start(project, [bin, "serve", "--port", "0", "--state-dir", "dashboard"], /http:\S+/);
  const page = await (await fetch(link)).text();
  const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path, link));
  expect(assets.length).toBeGreaterThan(1);
  for (const asset of assets) expect((await fetch(asset)).status).toBe(200);
}

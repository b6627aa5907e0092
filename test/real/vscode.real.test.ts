import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { chromium } from "../support/browser.ts";
import { run } from "../support/installs.ts";
import { systemProgram } from "../support/system.ts";
import { condaPackage } from "./install.ts";

const unshare = systemProgram("unshare");

test.skipIf(!chromium || !unshare)("the example's .vsix works in code-server", { timeout: 1_200_000 }, async () => {
  const example = join(root, "examples/vscode-extension");
  await run(example, process.execPath, "package.js");
  const vsix = join(example, `dist/pstdio-shell-${process.platform}-${process.arch}.vsix`);
  const folder = mkdtempSync(join(tmpdir(), "code-server-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const screenshots = join(example, "dist/screenshots");
  mkdirSync(screenshots, { recursive: true });

  // The editor has no network there, and whatever it starts ends with the script.
  const isolated = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const script = fileURLToPath(new URL("vscode.mjs", import.meta.url));
  const parts = JSON.stringify({ bin: await condaPackage("code-server"), chromium, vsix, folder, screenshots });
  const { stdout } = await run(folder, unshare, ...isolated, process.execPath, script, parts);
  expect(stdout.trim().split("\n")).toEqual([
    "it starts in the workspace's folder",
    "it has the editor's colours and font, up to its edges",
    "typing goes to it after a switch of tabs",
    "Ctrl+P and F1 reach the editor",
    "it follows a new theme",
    "it survives a reload",
    "it ends with its tab",
  ]);
});

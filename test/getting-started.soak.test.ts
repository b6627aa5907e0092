import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packages, root } from "../scripts/workspace.js";
import { chromium, launchBrowser } from "./support/browser.ts";
import { pack, run, start } from "./support/installs.ts";
import { samplesIn, section } from "./support/pages.ts";
import { scale, systemProgram } from "./support/system.ts";

const isRealInstall = scale(false, true);
const base = mkdtempSync(join(tmpdir(), "pstdio-getting-started-"));
beforeAll(() => isRealInstall && pack(join(base, "tarballs")));
afterAll(() => rmSync(base, { recursive: true, force: true }));

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(realpathSync(target), path);
}

/** Stands in for `npm install` without a registry, by linking only the packages that the command names. */
function linkPackages(folder, names) {
  const modules = join(folder, "node_modules");
  for (const name of names) {
    if (name === "../tarballs/*.tgz") {
      for (const { folder: source, manifest } of packages) link(source, join(modules, manifest.name));
      continue;
    }
    const places = [root, join(root, "examples/multi-user")].map((place) => join(place, "node_modules", name));
    link(places.find(existsSync), join(modules, name));
    if (name === "esbuild") link(join(modules, "esbuild/bin/esbuild"), join(modules, ".bin/esbuild"));
  }
}

/** Does what a task says in an empty folder, up to its last command. Gives the script that this command starts. */
async function follow(task) {
  const folder = mkdtempSync(join(base, "task-"));
  const commands = [];
  for (const { language, code } of samplesIn(section("docs/getting-started.md", task))) {
    if (language === "sh") {
      commands.push(...code.trim().split("\n"));
      continue;
    }
    // A file's first line is a comment with its name.
    const path = join(folder, code.split(/\s/)[1]);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  const [, script] = /^node (\S+)$/.exec(commands.pop());
  for (const command of commands) {
    if (command.startsWith("npm install ") && !isRealInstall) linkPackages(folder, command.split(" ").slice(2));
    else await run(folder, "sh", "-c", command);
  }
  return { folder, script };
}

async function openPage(task) {
  const { folder, script } = await follow(task);
  const url = await start(folder, [script], /http:\S+/, { SHELL: "/bin/sh" });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

async function enter(place, line) {
  const input = place.locator('.pstdio-terminal[data-status="open"] textarea');
  await input.pressSequentially(line);
  await input.press("Enter");
}

const expectOnScreen = (place, text) => expect.poll(() => place.locator(".xterm-rows").innerText()).toContain(text);

test.skipIf(!chromium)("the page shows a shell, and the same one after a reload", async () => {
  const page = await openPage("Put a terminal in a page");
  await enter(page, "n=6; echo set$n");
  await expectOnScreen(page, "set6");
  await page.reload();
  await enter(page, "echo is$((n * 7))");
  await expectOnScreen(page, "is42");
});

test.skipIf(!chromium)("the webview shows a shell in its sandboxed frame", async () => {
  const frame = (await openPage("Put a terminal in an extension's webview")).frameLocator("iframe[sandbox]");
  await enter(frame, "echo is$((6 * 7))");
  await expectOnScreen(frame, "is42");
});

test.skipIf(!systemProgram("python3"))("the script that drives Python prints 42", async () => {
  const { folder, script } = await follow("Drive a program");
  expect((await run(folder, process.execPath, script)).stdout).toBe("42\n");
});

// Drives the example extension in code-server, and prints each point that holds. It runs in a network of its own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { chromium as driver } from "playwright-core";

const { bin, chromium, vsix, folder, screenshots } = JSON.parse(process.argv[2]);
const ADDRESS = "127.0.0.1:8080";
const workspace = join(folder, "workspace");

async function until(what, check) {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await pause(100)) {
    const found = await Promise.resolve()
      .then(check)
      .catch(() => undefined);
    if (found) return found;
  }
  await page?.screenshot({ path: join(screenshots, "failure.png") });
  throw new Error(`Gave up waiting for ${what}`);
}

function setTheme(theme) {
  const settings = { "workbench.colorTheme": theme, "workbench.startupEditor": "none", "editor.fontSize": 17 };
  writeFileSync(join(folder, "data/User/settings.json"), JSON.stringify(settings));
}

async function startEditor() {
  execFileSync("ip", ["link", "set", "lo", "up"]);
  for (const each of [workspace, join(folder, "data/User")]) mkdirSync(each, { recursive: true });
  writeFileSync(join(workspace, "notes.txt"), "notes\n");
  setTheme("Default Dark Modern");
  const env = { PATH: `${bin}:/usr/bin:/bin`, HOME: folder, SHELL: "/bin/bash", LANG: "C.UTF-8" };
  const own = ["--user-data-dir", join(folder, "data"), "--extensions-dir", join(folder, "extensions")];
  execFileSync("code-server", [...own, "--install-extension", vsix], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  spawn("code-server", [...own, ...quiet, "--auth", "none", "--bind-addr", ADDRESS], { env, stdio: "ignore" });
  await until("code-server", () => fetch(`http://${ADDRESS}/healthz`));
}

const findShell = () =>
  until("the view", async () => {
    for (const frame of page.frames()) if (await frame.locator("[data-status=open]").count()) return frame;
  });
const shows = (pattern) => until(pattern, async () => pattern.exec(await (await findShell()).innerText(".xterm-rows")));
const styleOf = (frame, selector, name) => frame.$eval(selector, (it, key) => getComputedStyle(it)[key], name);

async function quickPick(key, text, row) {
  // The list is made as it opens, so one that opened before the extensions had loaded is opened again.
  await until(row, async () => {
    await page.keyboard.press(key);
    await page.locator(".quick-input-widget input:focus").waitFor({ timeout: 5000 });
    await page.keyboard.type(text);
    const found = page.locator(".quick-input-list .focused", { hasText: row }).waitFor({ timeout: 5000 });
    return found.then(
      () => true,
      () => page.keyboard.press("Escape"),
    );
  });
  await page.keyboard.press("Enter");
}

async function expectEditorColours(name) {
  const frame = await findShell();
  await until(`the ${name} theme`, async () => {
    const background = await styleOf(page, ".part.editor > .content", "backgroundColor");
    const isDark = Number(/\d+/.exec(background)) < 128;
    return isDark === (name === "dark") && (await styleOf(frame, ".pstdio-terminal", "backgroundColor")) === background;
  });
  await page.screenshot({ path: join(screenshots, `${name}.png`) });
}

let page;
await startEditor();
const browser = await driver.launch({ executablePath: chromium });
page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
page.setDefaultTimeout(60_000);
await page.goto(`http://${ADDRESS}/?folder=${workspace}`);
await page.getByRole("treeitem", { name: "notes.txt" }).waitFor();
await quickPick("F1", "pstdio open", "Open a shell");
await findShell();
await page.keyboard.type('ls --color -d /tmp /bin /usr; echo "pid=$$ in $PWD."\n');
const [, pid, cwd] = await shows(/pid=(\d+)\sin\s(\S+)\./);
assert.equal(cwd, workspace);
console.log("it starts in the workspace's folder");

await expectEditorColours("dark");
const frame = await findShell();
assert.equal(await styleOf(frame, ".xterm-rows", "fontSize"), "17px");
assert.equal(
  await styleOf(frame, "body", "backgroundColor"),
  await styleOf(frame, ".pstdio-terminal", "backgroundColor"),
);
console.log("it has the editor's colours and font, up to its edges");

await quickPick("Control+p", "notes", "notes.txt");
await page.locator(".tab.active", { hasText: "notes.txt" }).waitFor();
await page.locator(".tab", { hasText: "Shell" }).click();
await until("the focus", () => frame.evaluate(() => document.hasFocus()));
await page.keyboard.type("echo back-$((6 * 7))\n");
await shows(/back-42/);
console.log("typing goes to it after a switch of tabs");

await quickPick("F1", "toggle light dark", "Light/Dark");
console.log("Ctrl+P and F1 reach the editor");
await expectEditorColours("light");
console.log("it follows a new theme");

await Promise.all([page.waitForEvent("load"), quickPick("F1", "reload window", "Reload Window")]);
await shows(/back-42/);
await (await findShell()).click(".xterm");
await page.keyboard.type("echo again=$$.\n");
assert.equal((await shows(/again=(\d+)\./))[1], pid);
console.log("it survives a reload");

await page.locator(".tab", { hasText: "Shell" }).click({ button: "middle" });
await until(
  "the shell's end",
  () => !existsSync(`/proc/${pid}`) || /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")),
);
console.log("it ends with its tab");
process.exit();

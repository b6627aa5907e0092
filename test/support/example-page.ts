import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { launchBrowser } from "./browser.ts";

/** Starts an example's server, and opens the address that it prints. Both end with the test. */
export async function openExample(folder) {
  const env = { ...process.env, SHELL: "/bin/sh" };
  const child = spawn(process.execPath, ["main.js"], { cwd: folder, env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGINT");
    await exited;
  });
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await expect.poll(() => output).toMatch(/^Open \S+\n/);
  await page.goto(output.split(/\s/)[1]);
  return { page, frame: page.frameLocator("iframe"), stdin: child.stdin, output: () => output };
}

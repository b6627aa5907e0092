import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { loadAllYaml } from "@kubernetes/client-node";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { apply, IMAGE, kubectl, PLACEMENT, untilReady } from "./pods.mjs";

const example = new URL("../../../examples/kubernetes/", import.meta.url);

/** Applies the example's own manifest, and gives a configuration for its service account. */
async function prepareCluster() {
  const objects = loadAllYaml(readFileSync(new URL("cluster.yaml", example), "utf8"));
  for (const { kind, spec, metadata } of objects) {
    if (kind !== "Pod") continue;
    Object.assign(spec, PLACEMENT);
    Object.assign(spec.containers[0], { image: IMAGE, env: [{ name: "POD", value: metadata.name }] });
  }
  await apply(...objects);
  await untilReady("--namespace=shells", "pods", "--all");
  const config = JSON.parse(readFileSync(process.env.KUBECONFIG, "utf8"));
  config.users[0].user.token = (await kubectl(["create", "token", "terminal-host", "--namespace=shells"])).trim();
  const file = `${process.env.KUBECONFIG}-example`;
  writeFileSync(file, JSON.stringify(config));
  return file;
}

test("the example gives two users a pod each, in a browser, with only its own RBAC", async () => {
  const env = { ...process.env, KUBECONFIG: await prepareCluster() };
  const app = spawn(process.execPath, ["main.js"], { cwd: example, env, stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void app.kill("SIGINT"));
  let printed = "";
  app.stdout.on("data", (text) => (printed += text));
  await expect.poll(() => printed).toContain("blue with");
  const browser = await chromium.launch({ executablePath: process.env.TEST_CHROMIUM });
  onTestFinished(() => browser.close());

  const logins = [...printed.matchAll(/as (\w+) with (\w+)/g)].map(([, user, password]) => ({ user, password }));
  const processesOf = (user) => kubectl(["exec", "--namespace=shells", `shell-${user}`, "--", "ps"]);

  async function signIn({ user, password }) {
    const page = await browser.newPage();
    await page.goto(/http\S+/.exec(printed)[0]);
    await page.getByLabel("Name").fill(user);
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
    await page.locator("[data-status=open]").waitFor();
    return page;
  }

  for (const { user, password } of logins) {
    const page = await signIn({ user, password });
    const text = () => expect.poll(() => page.locator("main").innerText());
    await page.keyboard.type(`touch /tmp/of-${user}; echo "$POD has" /tmp/of-* .; sleep 9999\n`);
    await text().toContain(`shell-${user} has /tmp/of-${user} .`);
    await page.reload();
    await text().toContain(`shell-${user} has`);
    await page.getByRole("button", { name: "Log out" }).click();
    await page.getByLabel("Password").waitFor();
    expect(await processesOf(user)).not.toMatch(/bash|9999/);
  }

  const [{ user }] = logins;
  await (await signIn(logins[0])).keyboard.type("sleep 9999\n");
  await expect.poll(() => processesOf(user)).toContain("9999");
  app.kill("SIGTERM");
  await once(app, "exit");
  expect(await processesOf(user)).not.toMatch(/bash|9999/);
});

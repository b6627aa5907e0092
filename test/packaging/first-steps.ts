import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { readManifest, root, version } from "../../scripts/workspace.js";
import { chromium, launchBrowser } from "../support/browser.ts";
import { run, start } from "../support/installs.ts";
import { scale, systemProgram } from "../support/system.ts";

const readme = readFileSync(join(root, "README.md"), "utf8");
const [component, script] = [...readme.matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code]) => code);

/** The webview's page, the page around it and the server, which the README leaves to its reader. */
const PAGES = {
  frame: `${component}
    import { createRoot } from "react-dom/client";
    createRoot(document.getElementById("root")).render(<Shell />);`,
  page: `
    import { relay } from "@pstdio/rpc";
    import { frameTransport } from "@pstdio/rpc/frame";
    import { serverTransport } from "@pstdio/sdk";
    const frame = frameTransport(document.querySelector("iframe"), "/frame");
    relay(frame, serverTransport(location.origin, { token: location.hash.slice(1) }));`,
};
const SERVER = `
  import { once } from "node:events";
  import { readFileSync } from "node:fs";
  import { createServer } from "node:http";
  import { createNodeHost, serve } from "@pstdio/host-node";

  const head = '<!doctype html><meta charset="utf-8">';
  const files = {
    "/": head + '<iframe sandbox="allow-scripts" width="800" height="450"></iframe><script src="page.js"></script>',
    "/frame": head + '<div id="root" style="height: 400px"></div><script src="frame.js"></script>',
    "/page.js": readFileSync("readme-page.js"),
    "/frame.js": readFileSync("readme-frame.js"),
  };
  const server = createServer(({ url }, response) => response.end(files[url.split("?")[0]]));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const grant = { appId: "readme", capabilities: ["terminal", "terminal.session"] };
  const { url, token } = await serve(createNodeHost(), { server, grant });
  console.log(url + "/#" + token);`;

/**
 * Tests what a newcomer tries first, in a project that has pstdio installed. There, an import of one of our libraries
 * starts with `prefix`, and the package named `commandPackage` has `pstdio-term`.
 */
export function testFirstSteps(project, { prefix, commandPackage }) {
  const asInstalled = (code) => code.replaceAll("@pstdio/", prefix);

  test.skipIf(!chromium)("the README's component shows a shell that runs a command", async () => {
    for (const [name, code] of Object.entries(PAGES)) {
      await build({
        stdin: { contents: asInstalled(code), loader: "tsx", resolveDir: project },
        bundle: true,
        jsx: "automatic",
        outfile: join(project, `readme-${name}.js`),
      });
    }
    writeFileSync(join(project, "readme-server.mjs"), asInstalled(SERVER));
    const link = await start(project, ["readme-server.mjs"], /http:\S+/, { SHELL: "/bin/bash" });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(link);

    const view = page.frameLocator("iframe").locator(".pstdio-terminal[data-status=open]");
    await view.locator(".xterm-helper-textarea").pressSequentially("echo answer=$((6 * 7))\n");
    await expect.poll(() => view.innerText()).toContain("answer=42");
  });

  test.skipIf(!systemProgram("python3"))("the README's script drives Python", async () => {
    const { code } = await transform(asInstalled(script), { loader: "ts", target: "node20" });
    writeFileSync(join(project, "readme-script.mjs"), code);
    expect(await run(project, process.execPath, "readme-script.mjs")).toEqual({ stdout: "42\n", stderr: "" });
  });

  test("pstdio-term has the release's version, and serves the dashboard", async () => {
    const folder = join(project, "node_modules", commandPackage);
    // Only a real install links the command into `.bin`.
    const bin = scale(join(folder, readManifest(folder).bin["pstdio-term"]), "node_modules/.bin/pstdio-term");
    expect((await run(project, process.execPath, bin, "--version")).stdout).toBe(`${version}\n`);

    const link = await start(project, [bin, "serve", "--port", "0", "--state-dir", "dashboard"], /http:\S+/);
    const page = await (await fetch(link)).text();
    const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => new URL(path, link));
    expect(assets.length).toBeGreaterThan(1);
    for (const asset of assets) expect((await fetch(asset)).status).toBe(200);
  });
}

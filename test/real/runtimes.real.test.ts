import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { stateFolder } from "../../packages/host-node/test/support/background.ts";
import { root } from "../../scripts/workspace.js";
import { run } from "../support/installs.ts";
import { npmPackages } from "./install.ts";

const [, sample] = /^```ts\n(.*?)^```/ms.exec(readFileSync(join(root, "README.md"), "utf8"));

let [bun, deno] = [];
beforeAll(async () => {
  const modules = join(await npmPackages("runtimes", ["bun@1.5.0", "deno@2.9.6"]), "node_modules");
  bun = join(modules, `@oven/bun-linux-${process.arch === "x64" ? "x64" : "aarch64"}/bin/bun`);
  deno = join(modules, `@deno/linux-${process.arch}-glibc/deno`);
});

test("under Bun, the README's first sample prints 42", async () => {
  expect((await run(root, bun, "--eval", sample)).stdout).toBe("42\n");
});

test("under Bun, the portable checks hold", async () => {
  expect((await run(root, bun, "test/portable/local.mjs")).stdout).toContain("all hold");
});

test("under Bun, the local provider passes the conformance suite", async () => {
  const source = `import { providerChecks } from "@pstdio/host-mock/conformance";
    import { ptyProvider } from "@pstdio/host-node";
    const checks = providerChecks({ setUp: () => ({ provider: ptyProvider() }) });
    for (const { run } of checks) await run();
    console.log(checks.length > 15);`;
  expect((await run(root, bun, "--eval", source)).stdout).toBe("true\n");
});

test("under Bun, pstdio-term keeps a shell in the background between calls", async () => {
  const stateDir = stateFolder();
  const term = async (command, ...args) =>
    (await run(root, bun, "packages/cli/dist/bin.js", command, "--state-dir", stateDir, ...args)).stdout.trim();
  const id = await term("new", "bash");
  expect(await term("run", id, "echo $((6 * 7))")).toBe("42");
  await term("kill", id);
});

test("under Deno, the README's first sample says what it needs", async () => {
  const running = run(
    root,
    "env",
    "DENO_NO_UPDATE_CHECK=1",
    deno,
    "eval",
    "--no-lock",
    "--node-modules-dir=manual",
    "--no-config",
    sample,
  );
  await expect(running).rejects.toThrow("Local terminals need Node or Bun");
});

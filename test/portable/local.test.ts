import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { run } from "../support/installs.ts";

test("the built host runs programs on this system, and Node then exits", { timeout: 300_000 }, async () => {
  const { stdout } = await run(fileURLToPath(new URL(".", import.meta.url)), process.execPath, "local.mjs");
  expect(stdout).toMatch(/^(ok .*\n){6}all hold\n$/);
});

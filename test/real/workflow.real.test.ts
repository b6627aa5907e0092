import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { run } from "../support/installs.ts";
import { condaPackage } from "./install.ts";

test("the GitHub Actions workflow passes actionlint", async () => {
  const actionlint = join(await condaPackage("actionlint"), "actionlint");
  expect((await run(root, actionlint, ".github/workflows/test.yml")).stdout).toBe("");
});

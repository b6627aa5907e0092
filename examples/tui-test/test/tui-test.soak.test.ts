import { spawn } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { tempFolder } from "../../../packages/host-node/test/support/local-sessions.ts";
import { run } from "../../../test/support/installs.ts";
import { scale, systemProgram } from "../../../test/support/system.ts";

const example = fileURLToPath(new URL("..", import.meta.url));
const vitestIn = (folder) => run(folder, process.execPath, "node_modules/vitest/vitest.mjs", "run", "--no-color");

describe.skipIf(!systemProgram("python3"))("the example's tests", () => {
  test("pass every time, on a busy machine", async () => {
    for (let core = 0; core < scale(0, availableParallelism()); core++) {
      const load = spawn(process.execPath, ["-e", "for (;;);"]);
      onTestFinished(() => void load.kill());
    }
    for (let round = 0; round < scale(1, 50); round++)
      expect((await vitestIn(example)).stdout).toMatch(/Tests +2 passed/);
  });

  test("show the screen when an assertion or a click outlasts the test", async () => {
    const folder = tempFolder();
    cpSync(example, folder, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
    symlinkSync(join(example, "node_modules"), join(folder, "node_modules"));
    const spec = join(folder, "picker.spec.js");
    writeFileSync(
      spec,
      readFileSync(spec, "utf8").replace('"banana"', '"fig"').replace('click("cherry")', 'click("fig")'),
    );
    const { message } = await vitestIn(folder).catch((error) => error);
    expect(message.match(/│ Fruit\n│\n│ {3}apple/g)).toHaveLength(2);
  });
});

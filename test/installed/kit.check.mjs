// Most of these fail on purpose. test/packaging/test-kit.ts runs them, with vitest's defaults, and reads the report.
import { writeFileSync } from "node:fs";
import { test } from "@pstdio/host-node/vitest";
import { beforeEach, describe, expect, onTestFinished } from "vitest";

/** Starts a script that leaves its own pid, and that of a child, in the folder `pids`. */
async function start(terminal, script) {
  const args = ["-c", `mkdir -p pids; sleep 600 & touch pids/$$ pids/$!; ${script}`];
  return terminal.spawn("bash", { args, name: "script" });
}
const ASK = 'read -p "Name: " name; echo "Hello, $name"; read -sp "Password: "; echo; echo Welcome; read';
const PATIENT = 60_000;

describe.concurrent("at once", () => {
  // The programs start in hooks, so that a slow machine cannot spend the test's 5 s on that.
  describe.for(["Ada", "Bob"])("%s", (name) => {
    let program;
    beforeEach(async ({ terminal }) => {
      program = await start(terminal, ASK);
      await program.submit(name);
      await expect(await start(terminal, `echo Beside ${name}; read`)).toShow("Beside");
    }, PATIENT);

    test(`times out for ${name}`, async () => {
      await expect(program).toShow("Goodbye");
    });
  });

  describe("a program that ignores the hangup", () => {
    beforeEach(async ({ terminal }) => {
      await expect(await start(terminal, "trap '' HUP; echo Stubborn; sleep 600")).toShow("Stubborn");
    }, PATIENT);

    test("times out on its own promise", () => new Promise(() => {}));
  });

  test("throws", { timeout: PATIENT }, async ({ terminal }) => {
    const program = await start(terminal, ASK);
    await program.submit("Cy");
    await program.submit("hunter2");
    program.detach();
    await terminal.exec("exit 7");
    throw new Error("Thrown");
  });

  test("waits in vain", { timeout: PATIENT }, async ({ terminal }) => {
    const program = await terminal.spawn("sh", { args: ["-c", "echo $((6 * 7)) answers; exit 3"] });
    await program.waitFor({ text: "never" });
  });

  test("forgets to await", { timeout: PATIENT }, async ({ terminal }) => {
    expect(await start(terminal, "read"))
      .toExitWith(0)
      .catch(() => {});
  });

  test("passes", { timeout: PATIENT }, async ({ terminal }) => {
    await expect(await start(terminal, "echo Fine; read")).toShow("Fine");
  });

  test.fails("is meant to fail", { timeout: PATIENT }, async ({ terminal }) => {
    await start(terminal, "read");
    throw new Error("Expected");
  });
});

test("fails in a hook, twice", { timeout: PATIENT, retry: 1 }, async ({ terminal }) => {
  await expect(await start(terminal, "echo Hooked; read")).toShow("Hooked");
  onTestFinished(() => writeFileSync("no/such/folder", ""));
});

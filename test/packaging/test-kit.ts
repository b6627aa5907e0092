import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { isRunning } from "../../packages/host-node/test/support/local-sessions.ts";
import { root } from "../../scripts/workspace.js";
import { run } from "../support/installs.ts";

/** Runs `kit.check.mjs` in a project that has the packages and vitest installed. */
export function testTheKit(project) {
  describe("the test kit", () => {
    let printed;
    let results;
    const failures = (title) => results.find((result) => result.title === title).failureMessages;

    beforeAll(async () => {
      writeFileSync(join(project, "kit.config.mjs"), 'export default { test: { include: ["kit.check.mjs"] } };');
      const flags = "--config kit.config.mjs --no-color --reporter=default --reporter=json --outputFile=kit.json";
      const vitest = run(project, process.execPath, "node_modules/vitest/vitest.mjs", "run", ...flags.split(" "));
      printed = (await vitest.catch((error) => error)).message;
      results = JSON.parse(readFileSync(join(project, "kit.json"), "utf8")).testResults[0].assertionResults;
    });

    test.for([
      ["Ada", "Bob"],
      ["Bob", "Ada"],
    ])("prints the actions and screens of %s's test alone at vitest's default timeout", ([name, other]) => {
      const [message] = failures(`times out for ${name}`);
      expect(message).toContain("Test timed out in 5000ms");
      expect(message).toContain('Still waiting for toShow("Goodbye")');
      expect(message).toMatch(RegExp(`Last actions:\n.* submit "${name}"\n┌.*\n│ Name: ${name}\n│ Hello, ${name}\n`));
      expect(message).toContain(`│ Beside ${name}`);
      expect(message).not.toContain(other);
      expect(printed).toContain(`│ Hello, ${name}`);
    });

    test("points at the assertion that the timeout cut short", () => {
      expect(printed).toMatch(/toShow\("Goodbye"\);\n +\| +\^/);
    });

    test("shows the screen once, however the test failed", () => {
      expect(failures("times out on its own promise")).toEqual([expect.stringContaining("│ Stubborn")]);
      expect(failures("throws")).toEqual([expect.stringMatching(/Thrown.*exit 7 \(exit code 7\).*│ Welcome/s)]);
      expect(failures("waits in vain")[0].match(/.*42 answers/g)).toEqual(["│ 42 answers"]);
      expect(failures("forgets to await")[0]).toMatch(/await missing.*toExitWith\(0\).*\(blank\)/s);
      expect(failures("fails in a hook, twice").map((message) => message.match(/│ Hooked/g).length)).toEqual([1, 1]);
    });

    test("writes the recordings that it names, and none for a test that passes", () => {
      const named = results.flatMap(
        ({ failureMessages }) => failureMessages.join("\n").match(/(?<=^Recording: ).*/gm) ?? [],
      );
      expect(named).toHaveLength(10);
      expect(readdirSync(join(project, "test-results")).sort()).toEqual(named.map((file) => basename(file)).sort());
      expect(results.filter(({ status }) => status === "passed")).toHaveLength(2);
    });

    test("neither prints nor records a password", () => {
      const recording = readFileSync(/^Recording: (.*)/m.exec(failures("throws")[0])[1], "utf8");
      expect(recording).toContain("Welcome");
      expect(recording + failures("throws")[0]).not.toContain("hunter2");
    });

    test("leaves no process and no stray error", () => {
      const pids = readdirSync(join(project, "pids"));
      expect(pids.length).toBeGreaterThanOrEqual(18);
      expect(pids.filter(isRunning)).toEqual([]);
      expect(printed).not.toContain("Unhandled");
    });

    test("has types for expect", async () => {
      const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext", "--target", "esnext"];
      const tsc = join(root, "node_modules/typescript/bin/tsc");
      expect((await run(project, process.execPath, tsc, ...flags, "kit-types.mts")).stdout).toBe("");
    });
  });
}

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { sessionCli } from "../session-cli.ts";

/** A state folder in which an app has used a shell and `exec`. */
async function used() {
  const cli = sessionCli();
  await using host = createNodeHost({
    stateDir: cli.stateDir,
    approver: async ({ appId }) => (appId === "builder" ? "once" : "denied"),
  });
  const terminalOf = (appId) =>
    createTerminalClient(
      host.connect({ appId, capabilities: ["terminal"], terminalCommandPrefixes: ["bash", "echo"] }).peer,
    ).terminal;
  const terminal = terminalOf("builder");
  const shell = await terminal.spawn("bash", { env: { HOME: cli.stateDir } });
  await shell.run("echo one-$((0 + 1))");
  await shell.resize(70, 20);
  await shell.run("echo two-$((1 + 1)); false");
  await shell.kill();
  await terminal.exec("echo hello");
  await terminalOf("odd").exec("unheard-of \x1b[2J\u202e");
  return { ...cli, id: shell.id };
}

test("log lists the entries, and screen shows the moment of each", async () => {
  const { output, start, id } = await used();
  expect(await output("log", id)).toMatch(
    /^TIME +SEQ +BY +KIND +EXIT +TEXT\n.* approval .*\n.* builder +run +0 +echo one-.*\n.* 70x20\n/,
  );
  const [, first] = JSON.parse(await output("log", id, "--json"));
  expect(await output("screen", id, "--at", `${first.seq}`)).not.toContain("one");
  const after = JSON.parse(await output("screen", id, "--at", `${first.endSeq}`, "--json"));
  expect([after.cols, after.lines.slice(1).join("")]).toEqual([80, "one-1"]);
  expect(await start("screen", id, "--at", "99999")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/at most/),
  });
  expect(await start("log", "missing")).toMatchObject({ code: 3 });
});

test("execs lists the calls, with control characters as escapes", async () => {
  const { output } = await used();
  expect((await output("execs")).split("\n").slice(1, -1)).toEqual([
    expect.stringMatching(/ builder +exit 0 .* echo hello$/),
    expect.stringMatching(/ odd +denied .* unheard-of \\u001b\[2J\\u202e$/),
  ]);
  expect(JSON.parse(await output("execs", "--app", "builder", "--json"))).toMatchObject([{ command: "echo hello" }]);
});

test.skipIf(!systemProgram("asciinema") || !systemProgram("script"))(
  "asciinema plays an export with markers",
  async () => {
    const { output, id, stateDir } = await used();
    const recording = await output("export", id);
    expect(recording).toContain('"m","builder: run echo two-$((1 + 1)); false (exit 1)"]');
    writeFileSync(join(stateDir, "run.cast"), recording);
    // It plays only to a terminal.
    const played = execFileSync("script", ["-qec", "asciinema play -s 100 run.cast", "/dev/null"], {
      cwd: stateDir,
      env: { PATH: process.env.PATH, HOME: stateDir, LANG: "C.UTF-8" },
      encoding: "utf8",
    });
    expect(played).toMatch(/one-1.*two-2/s);
    expect(played).not.toContain("builder");
  },
);

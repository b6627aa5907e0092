import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { fixture } from "../../../../test/support/real-programs.ts";
import { sessionCli } from "../session-cli.ts";

const SLOW = { timeout: 120_000 };
const failure = (code, text) => ({ code, stdout: "", stderr: expect.stringContaining(text) });

test("run gives a command's output and exit code, and does not sit at a question", SLOW, async () => {
  const { start, output } = sessionCli();
  await output("new", "--name", "work", "bash");
  expect(await start("run", "work", "echo out; (exit 7)")).toEqual({ code: 7, stdout: "out\n", stderr: "" });
  expect(await start("run", "work", "bash")).toEqual(failure(1, "adopt"));
  expect(await start("adopt", "work")).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(await start("run", "work", "(exit 5)")).toEqual({ code: 5, stdout: "", stderr: "" });
  expect(await start("run", "work", 'read -p "Name? " n; echo "hi $n"')).toEqual(failure(5, "Name?"));
  expect(await output("submit", "work", "you")).toBe("hi you\n");
  expect(await start("continue", "work")).toEqual({ code: 0, stdout: "Name? you\nhi you\n", stderr: "" });
  expect(await output("ls")).toContain("work");

  await output("new", "--name", "work", "bash");
  expect(await start("run", "work", "true")).toEqual(failure(2, '"work" is a name that is shared'));
});

test("a result outlasts a timeout, a question and the shell itself", SLOW, async () => {
  const { start, output } = sessionCli();
  await output("new", "--name", "work", "bash");
  expect(await start("continue", "work")).toEqual(failure(1, "no turn to continue"));
  expect(await start("run", "work", "seq 100; read; (exit 9)")).toEqual(failure(5, "The output so far:\n1\n2\n"));
  expect(await start("continue", "work")).toEqual(failure(5, "waiting for input"));
  await output("key", "work", "enter");
  expect(await start("continue", "work")).toMatchObject({ code: 9, stdout: expect.stringMatching(/^1\n.*100\n/s) });
  const slow = await start("run", "work", "sleep 600", "--timeout-ms", "1500");
  expect(slow).toEqual(failure(124, "pstdio-term continue work"));
  await output("key", "work", "ctrl+c");
  expect((await start("continue", "work")).code).toBe(130);
  const last = await start("run", "work", "set -e; echo why; sh -c 'exit 7'");
  expect(last).toEqual({ code: 7, stdout: "why\n", stderr: "" });
});

test("a script clicks, types, answers, reads and takes a picture", SLOW, async () => {
  const { start, output } = sessionCli();
  const id = (await output("new", process.execPath, fixture("stage"))).trim();
  await output("wait", id, "--output", "ERROR early");
  await output("click", id, "Loading");
  expect(await output("screen", id, "--svg")).toMatch(/^<svg .*font-weight="bold">Loading<\/text>/s);
  expect(await start("click", id, "--x", "99", "--y", "0")).toEqual(failure(2, "outside the screen"));
  await output("type", id, "cm");
  await output("wait", id, "--gone", "Loading");
  expect(await start("answer", id, "Maybe")).toEqual(failure(2, "fits none"));
  expect(await output("answer", id, "No")).toBe("No\n");
  expect(await output("read", id)).toMatch(/^line 0\n.*got \^\[<0;6;23M\n/s);
  expect(JSON.parse(await output("read", id, "--json", "--max-chars", "9"))).toMatchObject({ text: "line 0\n" });
});

test("allowed lists the answers of always, and takes one back", SLOW, async () => {
  const { stateDir, start, output } = sessionCli();
  await using host = createNodeHost({ stateDir, approver: () => "always" });
  const { terminal } = createTerminalClient(host.connect({ appId: "notes", capabilities: ["terminal"] }).peer);
  for (const command of ["echo one", "ls"]) await terminal.exec(command);
  expect(await output("allowed")).toMatch(/^notes +\S+ +echo$/m);
  await output("allowed", "--revoke", "echo");
  expect(JSON.parse(await output("allowed", "--json"))).toMatchObject([{ appId: "notes", word: "ls" }]);
  expect(await start("allowed", "--revoke", "echo")).toEqual(failure(1, "nothing to take back"));
});

test("explain says what a program is doing, by the profile in a file as an editor saved it", SLOW, async () => {
  const { stateDir, start, output } = sessionCli();
  const file = join(stateDir, "profile.json");
  writeFileSync(file, '\ufeff{\r\n  "name": "echoes",\r\n  "busyWhen": ["hold on"]\r\n}\r\n');
  const id = (await output("new", "--profile", file, "cat")).trim();
  await output("wait", id, "--input");
  expect(await output("explain", id)).toMatch(/^The program is waiting for input, because .*"echoes"\)\.\n$/);
  await output("type", id, "hold on");
  await expect.poll(async () => JSON.parse(await output("explain", id, "--json"))).toMatchObject({ evidence: "hint" });

  writeFileSync(file, '{ "busywhen": [] }');
  expect(await start("new", "--profile", file, "cat")).toEqual(failure(2, "profile.busywhen"));
  writeFileSync(file, "{");
  expect(await start("new", "--profile", file, "cat")).toEqual(failure(2, "JSON"));
});

test("answer takes several tick boxes, or none", SLOW, async () => {
  const { start, output } = sessionCli();
  const menu = ["inquirer boxes", '[{"name":"a"},{"name":"b"},{"name":"c"}]', "[[1],[1]]"];
  const id = (await output("new", process.execPath, fixture("menus"), ...menu)).trim();
  await output("wait", id, "--prompt");
  expect(await start("answer", id)).toEqual(failure(2, "--none"));
  expect(await output("answer", id, "a", "2")).toBe("a\nc\n");
  await output("wait", id, "--text", "Round 1");
  expect(await output("answer", id, "--none")).toBe("");
  await output("wait", id, "--output", "answers 0 2 end");
});

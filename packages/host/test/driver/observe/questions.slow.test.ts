import { describe, test } from "vitest";
import { systemProgram } from "../../../../../test/support/system.ts";
import { starter } from "../../../../../test/support/turns.ts";

const [python, vim] = ["python3", "vim"].map((name) => systemProgram(name));

function latestState(handle) {
  let latest;
  handle.onStateChange((state) => (latest = state));
  return () => latest;
}
const readline = (question) =>
  `node -e 'readline.createInterface(process.stdin, process.stdout).question("${question}", () => process.exit())'`;

describe("where a program waits", { concurrent: true }, () => {
  test.for([
    ["f=$(mktemp); rm -i $f; rm -f $f", "question"],
    ["read -p 'Enter OTP: '", "question"],
    ["read -p 'Press Enter to continue'", "question"],
    ["echo Weiter mit der Eingabetaste; read", "question"],
    ["read -n1 -p 'Any key'", "question"],
    ["read -e -p 'Branch> '", "question"],
    ["bash -c 'read -p \"amount $ \"'", "question"],
    ["sh -c 'printf \"Your name > \"; read name'", "question"],
    [readline("Press Enter to continue"), "question"],
    [readline("验证码: "), "question"],
    ["python3 -c 'input(\"Code \")'", "question", python],
    ["python3 -q", "prompt", python],
    ["node", "prompt"],
    ["PS1='$ ' sh", "prompt"],
    ["PS1='here ~ ' bash --norc", "prompt"],
    ["vim -u NONE -i NONE -n", undefined, vim],
  ])("%s is at: %s", async ([command, waitsAt, ...needs], context) => {
    if (!needs.every(Boolean)) context.skip();
    const shell = await starter(context, {})("bash");
    const state = latestState(shell);
    await context.expect.poll(state).toMatchObject({ waitsAt: "prompt" });
    await shell.submit(command);
    const fresh = latestState(shell);
    await context.expect.poll(() => fresh() && fresh().waiting !== false && fresh().waitsAt).toBe(waitsAt);
  });

  test.for([["sh"], ["node"], ["bash", "--norc"]])(
    "a half-typed line in %s is no question",
    async (command, context) => {
      const program = await starter(context, {})(...command);
      await program.waitFor({ input: true });
      await program.write("plum fig");
      await program.waitFor({ text: "plum fig" });
      await context.expect.poll(latestState(program)).toMatchObject({ waitsAt: "prompt" });
    },
  );
});

test("the state has the latest notification, and a report of progress is none", async (context) => {
  const shell = await starter(context, {})("bash");
  const state = latestState(shell);
  await shell.run(String.raw`printf '\e]9;Built\a\e]9;4;1;50\a'`);
  await context.expect.poll(() => state()?.notification).toEqual({ count: 1, body: "Built" });
  await shell.run(String.raw`printf '\e]777;notify;Tests;3 failed; 9 passed\a'`);
  await context.expect
    .poll(() => state()?.notification)
    .toEqual({ count: 2, title: "Tests", body: "3 failed; 9 passed" });
});

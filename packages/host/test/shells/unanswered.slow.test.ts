import { UNANSWERED_TIMEOUT_MS } from "@pstdio/contract";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { GIT_HOME } from "../../../../test/support/results.ts";
import { startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { ptyWithout } from "../../../../test/support/turns.ts";
import { ManualClock } from "../../../host-mock/src/manual-clock.ts";

const ASKS = "read -p 'Name: ' name; echo hi $name";

async function start(context, options) {
  const clock = new ManualClock();
  const shell = await startShell(context, "bash", { clock, ...options });
  /** Lets time pass once the command is asking, and then lets the host judge it again. */
  async function pass(ms) {
    await shell.waitFor({ input: true });
    await clock.advance(ms);
    await shell.waitFor({ input: true });
  }
  /** The run's own wait may begin after ours, so time passes until the run has settled. */
  async function outcomeOf(running) {
    let outcome;
    void running.then((settled) => {
      outcome = settled;
    });
    while (!outcome) await pass(UNANSWERED_TIMEOUT_MS);
    return outcome;
  }
  return { ...shell, pass, outcomeOf };
}

test.skipIf(!systemProgram("vim"))(
  "an editor that nobody watches wants input, and is left running",
  async (context) => {
    const shell = await start(context, { files: GIT_HOME, env: { GIT_EDITOR: "vim -u NONE" } });
    await shell.run("git init -q && git add keep.txt && git commit -qm draft");
    const amending = shell.run("git commit --amend").catch((error) => error);
    await shell.waitFor({ text: "Please enter the commit message" });
    expect(await shell.outcomeOf(amending)).toMatchObject({ code: "busy", reason: "wants-input" });
    await shell.type(":wq\n");
    expect(await shell.continueTurn()).toMatchObject({ text: expect.stringContaining("1 file changed"), exitCode: 0 });
  },
);

test("each answer starts the time again", async (context) => {
  const shell = await start(context);
  const running = shell.run("for n in 1 2 3; do read -p $n: a; done");
  for (const n of [1, 2, 3]) {
    await shell.waitFor({ text: `${n}:` });
    await shell.pass(UNANSWERED_TIMEOUT_MS - 1);
    await shell.write("a\r");
  }
  expect((await running).exitCode).toBe(0);
});

const watch = (shell) =>
  new Promise((resolve, error) => {
    const view = shell.view({ reset: () => resolve(view), write() {}, resize() {}, exit() {}, error });
  });

test.for([
  ["a view", { connect: watch }],
  ["an operator", { connect: ({ host }) => host.connect({ appId: "person", capabilities: ["operator"] }) }],
  ["interactive: true", { interactive: true }],
  ["only the screen's shape to go by", { without: ["probe"] }],
])("with %s, a run waits on", async ([, { connect, interactive, without = [] }], context) => {
  const shell = await start(context, { provider: ptyWithout(without) });
  await connect?.(shell);
  const running = shell.run(ASKS, { interactive });
  await shell.waitFor({ text: /^Name:/m });
  for (let round = 0; round < 2; round++) await shell.pass(UNANSWERED_TIMEOUT_MS);
  await shell.write("you\r");
  expect((await running).output).toBe("Name: you\nhi you");
});

test("a watcher's view is nobody who could answer", async (context) => {
  const shell = await start(context);
  const [{ appId }] = await shell.terminal.listSessions();
  const { terminal } = createTerminalClient(shell.host.connect({ appId, capabilities: ["terminal.watch"] }).peer);
  await watch(await terminal.reattachSession(shell.id));
  const running = shell.run(ASKS).catch((error) => error);
  await shell.waitFor({ text: /^Name:/m });
  expect(await shell.outcomeOf(running)).toMatchObject({ code: "busy", reason: "wants-input" });
});

test("the time starts when the last view leaves", async (context) => {
  const shell = await start(context);
  const view = await watch(shell);
  const running = shell.run(ASKS).catch((error) => error);
  await shell.waitFor({ text: /^Name:/m });
  await shell.pass(UNANSWERED_TIMEOUT_MS);
  view.dispose();
  expect(await shell.outcomeOf(running)).toMatchObject({
    code: "busy",
    reason: "wants-input",
    data: { output: "Name: " },
  });
});

import { describe, expect, test } from "vitest";
import { exitOf, mockSpawn } from "../../../../../test/support/driving.ts";
import { systemProgram } from "../../../../../test/support/system.ts";
import { inkAgent, starter } from "../../../../../test/support/turns.ts";

const BLIND = { without: ["probe", "foreground", "discardInput", "markSecret"] };
const python = systemProgram("python3");

describe("waitFor", () => {
  test("quiet means that the screen has stopped changing, even if redraws go on", async ({ onTestFinished }) => {
    const { handle, channel } = await mockSpawn();
    let frames = 0;
    const timer = setInterval(() => channel.emit(`\r${Math.min(++frames, 20)}`), 2);
    onTestFinished(() => clearInterval(timer));
    expect((await handle.waitFor({ quietMs: 400 })).lines[0]).toBe("20");
  });
});

describe("state", () => {
  test("onStateChange reports the state, and then only changes", async () => {
    const { handle, channel } = await mockSpawn();
    const seen = [];
    handle.onStateChange((state) => seen.push(state));
    await expect.poll(() => seen.length).toBe(1);
    await channel.emit("chatter");
    channel.setBusy(true);
    await expect.poll(() => seen.length).toBe(2);
    channel.exit();
    await exitOf(handle);
    await expect
      .poll(() => seen)
      .toEqual(
        [{ waiting: true, waitsAt: "question" }, { waiting: false }, { waiting: "unsupported" }].map((state) => ({
          ...state,
          busy: state.waiting !== true,
          foregroundProcess: null,
        })),
      );
    expect(await handle.isWaitingForInput()).toBe("unsupported");
  });

  test.concurrent("it names the foreground program, and is never waiting while input is unread", async (context) => {
    const shell = await starter(context)("bash");
    const seen = [];
    shell.onStateChange((state) => seen.push(state));
    await shell.waitFor({ input: true });
    shell.write("sleep 1000\n");
    expect(await shell.isWaitingForInput()).toBe(false);
    await context.expect.poll(() => seen.at(-1)).toEqual({ busy: true, foregroundProcess: "sleep", waiting: false });
    await shell.key("ctrl+c");
    await context.expect
      .poll(() => seen.at(-1))
      .toEqual({ busy: false, foregroundProcess: "bash", waiting: true, wants: "text", waitsAt: "prompt" });
  });

  test.concurrent("a Node REPL is waiting when idle, and cannot be told while it awaits", async (context) => {
    const node = await starter(context)("node");
    await node.waitFor({ input: true });
    await node.paste("await new Promise(() => {})");
    await node.key("enter");
    await context.expect.poll(node.isWaitingForInput).toBe("unsupported");
  });

  test.concurrent("with only the foreground and the marks, as on macOS, a prompt is told from a job", async (context) => {
    const shell = await starter(context, { without: ["processes"] })("bash");
    expect(await shell.run("sleep 0.3; echo hi")).toMatchObject({ output: "hi", exitCode: 0 });
    expect(await shell.isWaitingForInput()).toBe(true);
    await shell.submit("echo go; cat", { until: "go" });
    expect(await shell.isWaitingForInput()).toBe("unsupported");
  });
});

describe.concurrent("submit", () => {
  test.skipIf(!python)("gives this turn's output alone, without the echo or the prompt", async (context) => {
    const repl = await starter(context)("python3", "-q");
    const turns = await Promise.all(
      ["6 * 7", "6 * 7", "42", `print("${"x".repeat(200)}")`, "pass"].map((line) => repl.submit(line)),
    );
    expect(turns.map(({ text, reason }) => [text, reason])).toEqual(
      ["42", "42", "42", "x".repeat(200), ""].map((text) => [text, "input"]),
    );
    expect((await repl.submit("print(*range(60), sep='\\n')")).text).toBe([...Array(60).keys()].join("\n"));
    expect((await repl.submit("input('Name: ')")).text).toBe("Name:");
    expect((await repl.submit("me")).text).toBe("'me'");
    expect((await repl.submit("exit()")).reason).toBe("exit");
  });

  test("neither the old screen nor the echo satisfies until, but a new prompt does", async (context) => {
    const shell = await starter(context)("bash");
    await shell.submit("echo ready");
    expect(await shell.submit("sleep 0.3; echo late; echo ready", { until: "ready" })).toMatchObject({
      text: expect.stringMatching(/^late\nready/),
      reason: "until",
    });
    await shell.waitFor({ input: true });
    expect((await shell.submit("sleep 0.3; echo again", { until: { text: /\$ $/ } })).text).toBe("again");
    await expect(shell.submit("true ready", { until: "ready", timeoutMs: 1500 })).rejects.toMatchObject({
      code: "timeout",
    });
  });

  test("a program's own copy of the input does not satisfy until", async (context) => {
    const agent = await starter(context)("node", inkAgent);
    expect((await agent.submit("spin 300 FINISHED", { until: "FINISHED" })).text).toBe(
      "You: spin 300 FINISHED\ndone FINISHED",
    );
  });

  test("with nothing to observe, it ends exactly with until and otherwise on a still screen", async (context) => {
    const shell = await starter(context, BLIND)("bash");
    await shell.waitFor({ text: "$ " });
    expect(await shell.submit("sleep 1.2; echo $((6 * 7))", { until: /42\n\$ / })).toMatchObject({
      text: "42",
      reason: "until",
    });
    expect(await shell.submit("echo hi")).toMatchObject({ text: "hi", reason: "quiet" });
    expect((await shell.waitFor({ input: true })).lines).toContain("hi");
    await expect(shell.run("true")).rejects.toMatchObject({ code: "unavailable" });
    await shell.kill();
    expect(await shell.isWaitingForInput()).toBe("unsupported");
  });
});

for (const name of ["bash", "zsh"]) {
  describe.skipIf(!systemProgram(name)).concurrent(`run in ${name}`, () => {
    test("gives one command's output and status, and the shell keeps its state", async (context) => {
      const shell = await starter(context)(name);
      const cases = [
        ["cd /usr; kept=é", "", 0],
        ["echo $PWD $kept; echo oops >&2; (exit 3)", "/usr é\noops", 3],
        ["printf 'a\\tb'", "a\tb", 0],
        ["printf '\\033[31m10%%\\r\\033[K100%%\\033[0m\\n\\n'", "100%\n", 0],
        ["echo one\nsleep 0.2\necho two; false", "one\ntwo", 1],
        ["seq 5000", Array.from({ length: 5000 }, (_, n) => n + 1).join("\n"), 0],
        ["printf '\\033]133;D;9\\007'; sleep 0.2; echo real", "real", 0],
      ];
      const results = await Promise.all(cases.map(([command]) => shell.run(command)));
      expect(results).toEqual(cases.map(([, output, exitCode]) => ({ output, exitCode, cwd: "/usr" })));
      const long = await shell.run("seq 300000");
      expect([long.truncated, long.output.endsWith("\n299999\n300000")]).toEqual([true, true]);
    });

    test("sends nothing while a command runs, and resolves if the command ends the shell", async (context) => {
      const shell = await starter(context)(name);
      expect((await shell.submit("cat")).reason).toBe("input");
      await expect(shell.run("echo typed")).rejects.toMatchObject({ code: "busy" });
      await shell.key("ctrl+c");
      expect(await shell.run("exit 2")).toMatchObject({ output: "", exitCode: 2 });
      expect(await shell.getOutput()).not.toContain("typed");
    });
  });
}

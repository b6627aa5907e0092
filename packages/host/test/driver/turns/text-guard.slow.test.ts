import { sshProvider } from "@pstdio/host-node/ssh";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { systemProgram } from "../../../../../test/support/system.ts";
import { starter } from "../../../../../test/support/turns.ts";
import { sshd, startSshd } from "../../../../host-node/test/support/sshd.ts";

const [python, less, vim, zsh] = ["python3", "less", "vim", "zsh"].map((name) => systemProgram(name));
const noViewer = { reset() {}, write() {}, resize() {}, exit() {}, error() {} };
const refused = (reason) => ({ code: "busy", reason });

vi.setConfig({ maxConcurrency: 8 });

describe.for([
  ["with the kernel's evidence", []],
  ["with only the terminal's modes", ["processes"]],
  ["with nothing", ["probe", "foreground"]],
])("%s", { concurrent: true }, ([, without]) => {
  const start = (context, ...command) => starter(context, { without })(...command);

  test.skipIf(!python || !less)("a line at Python's pager is refused, and creates no file", async (context) => {
    const repl = await start(context, "python3", "-q");
    await repl.submit("help(str)");
    await context.expect(repl.submit("sum([40, 2])")).rejects.toMatchObject(refused("no-text-input"));
    await repl.key("q");
    await repl.waitFor({ text: />>> $/m });
    context.expect((await repl.submit("import os; [name for name in os.listdir() if name[0] != '.']")).text).toBe("[]");
  });

  test.skipIf(!less).for(["seq 99 | less", "seq 99 | less -X", "seq 99 > f; less -X f", "seq 99 | more"])(
    "so is a line at %s",
    async (line, context) => {
      const shell = await start(context, "bash");
      await shell.submit(line, { until: "20" });
      await context.expect(shell.submit("sum")).rejects.toMatchObject(refused("no-text-input"));
    },
  );

  test.skipIf(!vim)("vim takes text only while it inserts, or on its command line", async (context) => {
    const editor = await start(context, "vim", "--clean", "-n");
    await editor.waitFor({ text: "~" });
    await context.expect(editor.submit("delete")).rejects.toMatchObject(refused("no-text-input"));
    await editor.key("i");
    await editor.waitFor({ text: "INSERT" });
    context.expect((await editor.submit("first: line")).screen.lines[0]).toBe("first: line");
    await editor.key("escape");
    await editor.type(":");
    await editor.submit("q!", { until: { exit: true } });
  });

  test.for(["bash", ...(zsh ? ["zsh"] : [])])(
    "%s sets a person's line aside, and gives it back",
    async (name, context) => {
      const shell = await start(context, name);
      await shell.run("echo kept > notes.txt");
      await shell.view(noViewer).write("rm -f ");
      for (let round = 0; round < 2; round++) {
        context.expect((await shell.submit("cat notes.txt")).text).toBe("kept");
        await shell.waitFor({ text: /[$%#] rm -f \s*$/ });
      }
    },
  );

  test.skipIf(!python).for([
    ["typed", ["x = 12"]],
    ["recalled", ["1\r", "\x1b[A"]],
    ["left in a block", ["if 1:\r"]],
  ])("Python refuses to join a line that a person has %s", async ([, keys], context) => {
    const repl = await start(context, "python3", "-q");
    for (const each of keys) await repl.waitFor({ input: true }).then(() => repl.view(noViewer).write(each));
    await context.expect(repl.submit("3+4")).rejects.toMatchObject(refused("line-in-use"));
  });

  test.skipIf(!python)("a password waits for its prompt, and is not echoed", async (context) => {
    const script = "import getpass, time; print('Connecting...'); time.sleep(12); print('got', len(getpass.getpass()))";
    const program = await start(context, "python3", "-c", script);
    context.expect((await program.submit("hunter2")).text).toContain("got 7");
    context.expect(await program.getOutput()).not.toContain("hunter2");
  });

  test.skipIf(!python)("so does a password for a shell's command", async (context) => {
    const shell = await start(context, "bash");
    const script = "import getpass, time; time.sleep(2); print(len(getpass.getpass()))";
    await shell.submit(`echo Connecting...; python3 -c '${script}'`, { until: "Connecting..." });
    context.expect((await shell.submit("hunter2")).text).toBe("7");
    context.expect(await shell.getOutput()).not.toContain("hunter2");
  });

  test.for([
    ["Name (press Enter to skip): ", "bob"],
    ["Name (press Ctrl-C to quit): ", "bob"],
    ["1. alice\n2. bob\nName: ", "bob"],
  ])("a line editor at %j gets %j as it is", async ([question, text], context) => {
    const program = await start(context, "bash", "-c", `read -e -p '${question}' x; echo "got $x"`);
    await program.waitFor({ text: "Name" });
    context.expect((await program.submit(text)).text).toBe(`got ${text}`);
  });

  test.skipIf(!python)("a line that the calling code began is complete once it has run", async (context) => {
    const repl = await start(context, "python3", "-q");
    await repl.waitFor({ input: true });
    await repl.type("x = 1");
    context.expect(await repl.submit("2 + 3")).not.toHaveProperty("incomplete");
  });

  test.skipIf(!python)("Python runs a block, says when one is incomplete, and refuses a tab", async (context) => {
    const { expect } = context;
    const repl = await start(context, "python3", "-q");
    for (const end of ["", "\n"])
      expect(await repl.submit(`for n in (6, 7):\n  print(n)${end}`)).toEqual(
        expect.objectContaining({ text: "6\n7", wants: "text" }),
      );
    expect(await repl.submit("if 1:")).toMatchObject({ text: "", incomplete: true });
    expect(await repl.submit("  6 * 7")).toMatchObject({ incomplete: true });
    expect(await repl.submit("")).toEqual(expect.not.objectContaining({ incomplete: true }));
    await expect(repl.submit("len('a\tb')")).rejects.toMatchObject({ code: "invalid" });
    expect(await repl.submit("(1 +\n2 +")).toMatchObject({ incomplete: true });
  });

  test.skipIf(!python || !less).for([
    ["a pager", "help(str)\nsum([40, 2])"],
    ["a pager after some work", "__import__('time').sleep(0.6); help(str)\nsum([40, 2])"],
    ["a question", "input('Delete all? ')\nyes"],
    ["a question after some work", "__import__('time').sleep(1.5); input('Delete all? ')\nyes"],
    ["a password", "__import__('getpass').getpass()\nprint(1)"],
  ])("a line that leads to %s is not followed by the next", async ([, text], context) => {
    const repl = await start(context, "python3", "-q");
    await context
      .expect(repl.submit(text))
      .rejects.toMatchObject({ code: "busy", message: expect.stringContaining("from line 2 on") });
  });

  test.skipIf(!python || without.length > 0).for(["input()", "__import__('sys').stdin.readline()"])(
    "%s, which asks with no words, is not sent the next line",
    async (line, context) => {
      const repl = await start(context, "python3", "-q");
      await context.expect(repl.submit(`${line}\nprint(1)`)).rejects.toThrow("from line 2 on");
    },
  );

  test.skipIf(!python).for(["remove everything", "print 1 > ", "x"])(
    "the late end of the echo of %j is not taken for the next prompt",
    async (line, context) => {
      // Like a line editor on a busy machine, it draws the last character only once it has the Enter too.
      const script = `import os, time, tty
tty.setcbreak(0); os.write(1, b">>> "); typed = b""
while not typed.endswith(b"\\n"):
    os.write(1, typed[-1:] if len(typed) < ${line.length} else b""); typed += os.read(0, 1)
os.write(1, typed[-2:-1]); time.sleep(0.6); os.write(1, b"\\nSure? "); os.write(1, b"got " + os.read(0, 9))`;
      const repl = await start(context, "python3", "-c", script);
      await context.expect(repl.submit(`${line}\nyes`)).rejects.toThrow(/from line 2 on.*a question.*Sure\?/s);
    },
  );

  test.skipIf(!python || !less)(
    "several lines are not typed ahead of a REPL that is slow to start",
    async (context) => {
      const repl = await start(context, "sh", "-c", "sleep 4.5; exec python3 -q");
      await context.expect(repl.submit("help(str)\nsum([40, 2])")).rejects.toThrow("from line 2 on");
    },
  );

  test("a script that reads one key gets no more than that", async (context) => {
    const script = `read -sn1 -p 'Choice: ' a; read -sn1 -p 'Delete? ' b; echo "got $a$b."`;
    const program = await start(context, "bash", "-c", script);
    await program.waitFor({ text: "Choice:" });
    await context.expect(program.submit("hyllo")).rejects.toMatchObject(refused("no-text-input"));
    await program.key("n");
    await program.waitFor({ text: "got hn." });
  });

  test.skipIf(!vim)("vim is known when another program has started it", async (context) => {
    const editor = await start(context, "bash", "-c", "echo '> ' > f; vim --clean -n f; echo");
    await editor.waitFor({ text: "~" });
    await editor.type("$");
    await context.expect(editor.submit("dd dd")).rejects.toMatchObject(refused("no-text-input"));
    await editor.type(":");
    await editor.submit("q!", { until: { exit: true } });
  });

  test.for([
    ["Go? [y/N] ", "yellow", "menu"],
    ["Press any key to continue ", "yes", "no-text-input"],
  ])("%j, which takes one key, is sent no %j", async ([question, text, reason], context) => {
    const program = await start(context, "bash", "-c", `read -n1 -p '${question}'; sleep 100`);
    await program.waitFor({ text: question });
    await context.expect(program.submit(text)).rejects.toMatchObject(refused(reason));
  });

  test.for([
    ["answerPrompt", (program) => program.answerPrompt("Yes")],
    ["submit", (program) => program.submit("yes")],
    ["submit of the key", (program) => program.submit("y")],
  ])("%s sends no Enter after a single key, which would answer a password", async ([, answer], context) => {
    const program = await start(
      context,
      "bash",
      "-c",
      `read -n1 -p 'Go? [y/N] ' a; sleep 0.03; read -s x; echo "got $a,$x."`,
    );
    await program.waitFor({ prompt: true });
    await answer(program);
    await program.write("secret\n");
    await program.waitFor({ text: "got y,secret." });
  });

  test.for([
    ["on the next line", "echo"],
    ["on a cleared screen", String.raw`printf '\e[H\e[2J'`],
  ])("one key answers only the first of two like questions, with the second %s", async ([, between], context) => {
    const ask = (name) => `read -n1 -p 'Delete? [y/N] ' ${name}`;
    const script = `${ask("a")}; sleep 1.5; ${between}; ${ask("b")}; echo "got $a,$b."`;
    const program = await start(context, "bash", "-c", script);
    await program.waitFor({ prompt: true });
    await program.answerPrompt("Yes");
    await program.waitFor({ text: /N\] *\n*$/ });
    await program.write("n");
    await program.waitFor({ text: "got y,n." });
  });

  test.for(["read", "read -e"])(
    "a question that `%s` asks gets its answer once, and an Enter",
    async (read, context) => {
      const program = await start(context, "bash", "-c", `${read} -p 'Go? [y/N] ' a; echo "got $a."`);
      await program.waitFor({ prompt: true });
      await program.answerPrompt("Yes");
      await program.waitFor({ text: "got y." });
    },
  );

  test("so does one in Node's readline, which draws the whole line again to erase a key", async (context) => {
    const lines = "readline.createInterface(process.stdin, process.stdout)";
    const script = `${lines}.question("Go? [y/N] ", (answer) => console.log("got " + answer + "."))`;
    const program = await start(context, process.execPath, "-e", script);
    await program.waitFor({ prompt: true });
    await program.answerPrompt("Yes");
    await program.waitFor({ text: "got y." });
  });
});

test("an answer is not confirmed with a Backspace in it", async (context) => {
  const program = await starter(context, { without: ["probe", "foreground"] })(
    "bash",
    "-c",
    `stty erase ^H; read -p 'Go? [y/N] ' a; echo "got $a."`,
  );
  await program.waitFor({ prompt: true });
  await context.expect(program.answerPrompt("Yes")).rejects.toThrow("Backspace");
  await program.write("\b\r");
  await program.waitFor({ text: "got y." });
});

test.concurrent("an agent that has only cleared the screen gets its task, however slowly it starts", async (context) => {
  const start = starter(context, { profile: { name: "slow", kind: "agent" }, without: ["probe", "foreground"] });
  const script = String.raw`printf '\e[?1049h'; sleep 12; read -p '> ' task; echo "got $task."; sleep 100`;
  const agent = await start("bash", "-c", script);
  await agent.submit("the task", { until: "got the task." });
});

describe("a line that the terminal would cut", { concurrent: true }, () => {
  const tooLong = { code: "invalid", message: expect.stringContaining("4095") };

  test.for([
    ["pasted and then submitted", (cat) => cat.paste("x".repeat(3000)).then(() => cat.submit("y".repeat(3000)))],
    ["typed", (cat) => cat.type("x".repeat(6000))],
    ["written and then pasted", (cat) => cat.write("é".repeat(2000)).then(() => cat.paste("y".repeat(100)))],
  ])("is refused when it is %s", async ([, send], context) => {
    await context.expect(send(await starter(context)("cat"))).rejects.toMatchObject(tooLong);
  });

  describe.skipIf(!sshd)("over SSH", () => {
    let server;
    beforeAll(async () => {
      server = await startSshd();
    });
    afterAll(() => server.stop());

    test("is refused at read, and taken by a line editor", async (context) => {
      const provider = sshProvider(server.options);
      context.onTestFinished(() => provider.dispose());
      const start = starter(context, { provider, cwd: null, env: undefined });
      const reader = await start("sh", "-c", "printf 'Name: '; read name");
      await context.expect(reader.submit("x".repeat(6000))).rejects.toMatchObject(tooLong);
      const shell = await start("bash");
      await shell.waitFor({ input: true });
      context.expect((await shell.submit(`echo ${"x".repeat(6000)} | wc -c`)).text).toBe("6001");
    });
  });
});

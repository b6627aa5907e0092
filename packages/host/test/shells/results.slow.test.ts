import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test, vi } from "vitest";
import { resultPromises } from "../../../../test/support/results.ts";
import { startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";

vi.setConfig({ maxConcurrency: 3 });
const using = (name) => ({ concurrent: true, skip: !systemProgram(name) });
const UNTIL_GO = "until [ -e go ]; do sleep 0.05; done";

for (const name of ["bash", "zsh", "fish"]) {
  describe(name, using(name), () => {
    resultPromises((context, options) => startShell(context, name, options));

    test("the person's pager comes back, unless the command has chosen another", async (context) => {
      const files = { pick: "export MANPAGER=picked\n" };
      const shell = await startShell(context, name, { files, env: { PAGER: "it's mine" } });
      const shown = "env | grep -E '^(MAN)?PAGE[R]' | sort";
      context.expect(await shell.output(shown)).toBe("MANPAGER=cat\nPAGER=cat");
      context.expect((await shell.submit(shown)).text).toBe("PAGER=it's mine");
      await shell.run("source ./pick");
      context.expect((await shell.submit(shown)).text).toBe("MANPAGER=picked\nPAGER=it's mine");
      context.expect(await shell.output("PAGER=named printenv GIT_PAGER PAGER")).toBe("named");
    });

    test("a shell that is killed gives no result, and its error has the output", async (context) => {
      const shell = await startShell(context, name);
      const running = shell.run("echo begun; sleep 600").catch((error) => error);
      await shell.waitFor({ text: /^begun$/m });
      await shell.kill();
      context
        .expect(await running)
        .toMatchObject({ code: "closed", data: { output: context.expect.stringMatching(/^begun/) } });
    });
  });
}

for (const [name, asks] of [
  ["bash", "read -e -p 'name> '"],
  ["zsh", "vared -c -p 'name> '"],
]) {
  describe(`in ${name}`, using(name), () => {
    test("a function that asks with the line editor wants input, each time", async (context) => {
      const shell = await startShell(context, name, { rc: `ask() { ${asks} a; ${asks} b; echo "$a+$b"; }` });
      await context.expect(shell.run("ask", { interactive: false })).rejects.toMatchObject({ reason: "wants-input" });
      await shell.submit("one");
      await context.expect(shell.run("true")).rejects.toMatchObject({ reason: "command-running" });
      await shell.submit("two");
      const { text, exitCode } = await shell.continueTurn();
      context.expect([text, exitCode]).toEqual(["name> one\nname> two\none+two", 0]);
    });

    test.for([
      ["set -e; echo why; sh -c 'exit 7'", "why", 7],
      ["set -e; echo exit; false", "exit", 1],
      ["exec sh -c 'echo last; exit 4'", "last", 4],
      ["exit", "", 0],
    ])("%j ends the shell, and resolves", async ([command, output, exitCode], context) => {
      const shell = await startShell(context, name);
      context.expect(await shell.run(command)).toMatchObject({ output, exitCode });
    });
  });
}

describe("a run", using("bash"), () => {
  test("that has timed out is continued, also after another handle's turn", async (context) => {
    const shell = await startShell(context, "bash");
    await shell.run("true");
    const error = await shell.run(`seq 100; ${UNTIL_GO}; echo end; (exit 4)`, { timeoutMs: 3000 }).catch((e) => e);
    context
      .expect(error)
      .toMatchObject({ code: "timeout", data: { output: context.expect.stringMatching(/^1\n.*\n100$/s) } });
    writeFileSync(join(shell.home, "go"), "");
    const other = await shell.terminal.reattachSession(shell.id);
    await other.waitFor({ input: true });
    await other.run("echo other");
    context.expect(await shell.continueTurn()).toMatchObject({ text: `${error.data.output}\nend`, exitCode: 4 });
  });

  test("is continued by a handle that has had no turn, once", async (context) => {
    const shell = await startShell(context, "bash");
    await shell.run("read a; echo $a; exit 5", { interactive: false }).catch(() => {});
    const other = await shell.terminal.reattachSession(shell.id);
    await other.write("word\r");
    context.expect(await other.continueTurn()).toMatchObject({ text: "word\nword", exitCode: 5, reason: "exit" });
    await context.expect(other.continueTurn()).rejects.toMatchObject({ code: "invalid" });
  });

  test.for(["bash", "cd . && FRUIT='a fig' bash -i", "export FRUIT=fig; . /dev/null\nenv bash --norc\n"])(
    "of %j leaves the person their pager in that shell",
    async (command, context) => {
      const shell = await startShell(context, "bash", { env: { PAGER: "mine" } });
      await context.expect(shell.run(command)).rejects.toMatchObject({ reason: "nested-shell" });
      await shell.adoptShell();
      context.expect(await shell.output("printenv PAGER")).toBe("cat");
      context.expect((await shell.submit("printenv PAGER")).text).toBe("mine");
    },
  );

  test("has no pager ahead of a shell that it may open", async (context) => {
    const shell = await startShell(context, "bash", { env: { PAGER: "mine" } });
    context.expect(await shell.output("cd .; printenv PAGER; false && bash")).toBe("cat");
  });

  test("has nothing in its output from a DEBUG trap that the hooks fire", async (context) => {
    const shell = await startShell(context, "bash", { rc: "trap '[[ $BASH_COMMAND != __* ]] || echo hook' DEBUG" });
    context.expect(await shell.run("echo a; false")).toMatchObject({ output: "a", exitCode: 1 });
  });

  test("has nothing in its folder from a DEBUG trap that functions inherit", async (context) => {
    const shell = await startShell(context, "bash", { rc: String.raw`set -T; trap 'printf "\e]0;title\a"' DEBUG` });
    context.expect((await shell.run("mkdir 'é 5%' && cd *5%")).cwd).toMatch(/\/é 5%$/);
  });

  test("that does not ask keeps a later submit waiting", async (context) => {
    const shell = await startShell(context, "bash");
    const results = await Promise.all([shell.run("sleep 0.5; echo a"), shell.submit("echo b"), shell.run("echo c")]);
    context.expect(results).toMatchObject([{ output: "a" }, { text: "b" }, { output: "c" }]);
  });

  test("refuses a carriage return inside quotes, and takes one at the end of a line", async (context) => {
    const shell = await startShell(context, "bash");
    for (const quoted of ["'a\rb'", '"a\r\nb"', '"$(echo "a\rb")"', "$'a\rb'"])
      await context.expect(shell.run(`touch ran; echo ${quoted}`)).rejects.toMatchObject({ code: "invalid" });
    context.expect(shell.read("ran")).toBe(false);
    context.expect(await shell.output("echo 'a' # it's\r\necho \\' \"b\"\r\n")).toBe("a\n' b");
  });
});

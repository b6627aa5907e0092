// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { dirname } from "node:path";
import { remoteProvider, serveProvider } from "@pstdio/host";
import { ptyProvider } from "@pstdio/host-node";
import { sshProvider } from "@pstdio/host-node/ssh";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { exitOf } from "../../../../test/support/driving.ts";
import { runPromises, startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { sshd, startSshd } from "../../../host-node/test/support/sshd.ts";

const has = Object.fromEntries(
  ["bash", "zsh", "fish", "starship", "direnv", "python3"].map((name) => [name, systemProgram(name)]),
);
const concurrent = { concurrent: true };
vi.setConfig({ maxConcurrency: 4 });

let server;
beforeAll(async () => {
  server = sshd && (await startSshd());
});
afterAll(() => server?.stop());

for (const name of ["bash", "zsh", "fish"]) {
  describe.skipIf(!has[name])(name, concurrent, () => runPromises((context) => startShell(context, name)));
  describe.skipIf(!has[name] || !sshd)(`${name} over SSH`, concurrent, () =>
    runPromises((context) => startShell(context, name, { provider: sshProvider(server.options) })),
  );
}

for (const [name, viMode] of [
  ["bash", "set -o vi"],
  ["zsh", "bindkey -v"],
]) {
  describe.skipIf(!has[name])(`in ${name}`, concurrent, () => {
    test.for([
      ["insert mode", "rm -f "],
      ["command mode", "rm -f \x1b"],
      ["an operator that waits for its motion", "rm -f \x1bd"],
      ["a search", "rm -f \x1b/zz"],
    ])("vi's %s takes no part in the command", async ([, keys], context) => {
      const shell = await startShell(context, name, { rc: viMode });
      await shell.run("true");
      await shell.write(keys);
      context.expect([await shell.output("cat keep.txt"), await shell.output("echo new")]).toEqual(["kept", "new"]);
    });

    test.for([
      "if true; then touch ran",
      "touch ran; cat <<END\ntext",
      "touch ran \\",
      "touch ran\nfor a in b; do",
      "touch ran\necho b \\",
    ])("%j is incomplete", async (command, context) => {
      const shell = await startShell(context, name);
      await context.expect(shell.run(command)).rejects.toMatchObject({ code: "invalid", reason: "incomplete" });
      context.expect([await shell.output("echo next"), shell.read("ran")]).toEqual(["next", false]);
    });

    test("a person's unfinished command is neither joined nor lost", async (context) => {
      const shell = await startShell(context, name);
      await shell.submit("echo 'mine");
      await context.expect(shell.run("echo new")).rejects.toMatchObject({ code: "busy", reason: "unfinished-line" });
      context.expect((await shell.submit("too'")).text).toBe("mine\ntoo");
    });

    test("aliases, functions, heredocs, $? and a person's own history expansion work as ever", async (context) => {
      const shell = await startShell(context, name, { rc: "alias hi='echo hello'; twice() { echo $1 $1; }" });
      await shell.run("(exit 4)");
      context.expect(await shell.output("echo $?; hi; twice a; cat <<E\n\tx!y\nE")).toBe("4\nhello\na a\n\tx!y");
      await shell.run("echo 'bang!'");
      context.expect((await shell.submit("!!")).text).toBe("bang!");
    });

    test("set -euo pipefail does not trip the hooks", async (context) => {
      const shell = await startShell(context, name);
      await shell.run("set -euo pipefail");
      await shell.write("half");
      await context.expect(shell.run("echo 'a")).rejects.toMatchObject({ reason: "incomplete" });
      context.expect(await shell.run("echo 'a!'\nfalse && true")).toMatchObject({ output: "a!", exitCode: 1 });
      context.expect(await shell.output("echo alive")).toBe("alive");
    });

    test("set -x traces only the command, and no listing shows the secret", async (context) => {
      const shell = await startShell(context, name);
      const listing = await shell.output("set; typeset -f");
      await shell.run("set -x");
      await shell.write("half");
      context.expect(await shell.output("echo 'hi!'")).toMatch(/^\+.* echo 'hi!'\nhi!$/);
      const [, secret] = /pstdio=([0-9a-f]+)/.exec(await shell.getOutput());
      context.expect(listing).not.toContain(secret);
      context.expect((await shell.getScreen()).lines.slice(-4).join("\n")).not.toContain("pstdio");
    });

    test("the history file gains the commands and nothing else", async (context) => {
      const rc = "HISTFILE=~/history HISTSIZE=99 SAVEHIST=99";
      const shell = await startShell(context, name, { rc, files: { history: "old\n" } });
      await shell.run("echo 'a!'");
      await shell.submit("exit");
      await exitOf(shell);
      context.expect(shell.read("history")).toBe("old\necho 'a!'\nexit\n");
    });

    test("a slow start-up file is waited for", async (context) => {
      const shell = await startShell(context, name, { rc: "sleep 12" });
      context.expect((await shell.run("echo up", { timeoutMs: 40_000 })).output).toBe("up");
    });

    test("a start-up file that replaces the shell is told at once", async (context) => {
      const shell = await startShell(context, name, { rc: "exec sh" });
      await context.expect(shell.run("true")).rejects.toMatchObject({ code: "unavailable", reason: "no-hooks" });
    });

    test.for([
      ["an early Ctrl-C spares the hooks", ""],
      ["a Ctrl-C that cuts the start-up file short leaves activity to the foreground job", "sleep 600"],
    ])("%s", async ([, rc], context) => {
      const shell = await startShell(context, name, { rc });
      await shell.write("\x03");
      await context.expect.poll(() => shell.host.activity()).toEqual([]);
      context.expect((await shell.submit("exit")).reason).toBe("exit");
    });

    test.skipIf(!has.starship)("with starship, the status is true, also after it is loaded again", async (context) => {
      const shell = await startShell(context, name, { rc: `eval "$(${has.starship} init ${name})"` });
      for (const command of ["true", `source ~/.${name}rc`, `source ~/.${name}rc`]) {
        context.expect((await shell.run(`${command}; (exit 5)`)).exitCode).toBe(5);
        context.expect(await shell.run("echo a; (exit 7)")).toMatchObject({ output: "a", exitCode: 7 });
      }
      context.expect((await shell.submit("echo fig")).text).toBe("fig");
    });

    test.skipIf(!has.direnv || !has.python3)("direnv and a venv take effect", async (context) => {
      const files = { "project/.envrc": "export FRUIT=plum" };
      const env = { PATH: `${process.env.PATH}:${dirname(has.direnv)}` };
      const shell = await startShell(context, name, { rc: `eval "$(direnv hook ${name})"`, files, env });
      await shell.run("direnv allow project; cd project; python3 -m venv --without-pip venv && . venv/bin/activate");
      context
        .expect(await shell.run("echo $FRUIT ${VIRTUAL_ENV##*/}; false"))
        .toMatchObject({ output: "plum venv", exitCode: 1 });
    });

    test("a Ctrl-C just before it costs run nothing", async (context) => {
      const shell = await startShell(context, name);
      for (let round = 0; round < 20; round++) {
        await shell.run("true");
        await shell.key("ctrl+c");
        context.expect(await shell.run(`echo ${round}`)).toMatchObject({ output: `${round}`, exitCode: 0 });
      }
    });

    test("output is whole on an alternate screen that was left on", async (context) => {
      const shell = await startShell(context, name);
      await shell.run(String.raw`printf '\e[?1049h'`);
      context.expect((await shell.output("seq 100")).split("\n")).toHaveLength(100);
      context.expect((await shell.submit("cat keep.txt")).text).toBe("kept");
    });

    test("two handles each get their own result", async (context) => {
      const shell = await startShell(context, name);
      const other = await shell.terminal.reattachSession(shell.id);
      const first = shell.run("sleep 0.2; echo A");
      await shell.waitFor({ text: "echo A" });
      const results = await Promise.all([first, other.run("echo B")]);
      context.expect(results.map(({ output }) => output)).toEqual(["A", "B"]);
    });

    test("with no line editor, the command is typed", async (context) => {
      const shell = await startShell(context, name, { args: [name === "bash" ? "--noediting" : "+Z"] });
      context.expect(await shell.run("echo hi; false")).toMatchObject({ output: "hi", exitCode: 1 });
    });
  });
}

describe("in particular", concurrent, () => {
  test.skipIf(!has.zsh)("Zsh's paste magic does not rewrite a command", async (context) => {
    const rc = `autoload -Uz url-quote-magic bracketed-paste-magic
      zle -N self-insert url-quote-magic; zle -N bracketed-paste bracketed-paste-magic`;
    const shell = await startShell(context, "zsh", { rc });
    context.expect(await shell.output("echo http://localhost/q; echo z")).toBe("http://localhost/q\nz");
  });

  test("Bash keeps a tab with bracketed paste off", async (context) => {
    const shell = await startShell(context, "bash", { files: { ".inputrc": "set enable-bracketed-paste off\n" } });
    context.expect(await shell.output("echo 'a\tb'")).toBe("a\tb");
  });

  test("Bash stops at a syntax error among several lines, as -c does", async (context) => {
    const shell = await startShell(context, "bash");
    context.expect((await shell.run("echo a\nif false; then\n)\ntouch ran\nfi")).exitCode).toBe(2);
    context.expect(shell.read("ran")).toBe(false);
  });

  test.for(["unset PROMPT_COMMAND", "exec sh", "again() { exec bash; }; again"])(
    "%j loses the hooks, and says so",
    async (command, context) => {
      const shell = await startShell(context, "bash");
      await context.expect(shell.run(command)).rejects.toMatchObject({ code: "unavailable", reason: "no-hooks" });
    },
  );

  test("the shell's own read is a question, and not a loss of the hooks", async (context) => {
    const shell = await startShell(context, "bash");
    await shell.run("exec 3>&1");
    const asked = shell.run("read -e -p '> ' line", { timeoutMs: 1500 });
    await context.expect(asked).rejects.toMatchObject({ code: "timeout", reason: "wants-input" });
  });

  test.for(["ask() { read -e -p 'name? ' x; }; true", "true"])(
    "after %j, a question is no loss of the hooks",
    async (before, context) => {
      const shell = await startShell(context, "bash");
      await shell.run(before);
      const command = before === "true" ? "echo 'go; exec it'; read x" : "ask";
      await context.expect(shell.run(command, { interactive: false })).rejects.toMatchObject({ reason: "wants-input" });
    },
  );

  test("Bash still ends its runs when its standard error goes to a file", async (context) => {
    const shell = await startShell(context, "bash");
    await shell.run("exec 2>log");
    context.expect(await shell.run("echo hi; false")).toMatchObject({ output: "hi", exitCode: 1 });
  });

  test("another program is no shell for run", async (context) => {
    const shell = await startShell(context, "cat");
    await context.expect(shell.run("true")).rejects.toMatchObject({ code: "unavailable", reason: "unsupported-shell" });
  });

  test("the marks cross an adapter", async (context) => {
    const [near, far] = memoryPair().map((transport) => createPeer(transport));
    serveProvider(ptyProvider(), far);
    const shell = await startShell(context, "bash", { provider: remoteProvider(near) });
    context.expect(await shell.output("echo hi")).toBe("hi");
  });
});

test("with no locale on the host, names beyond ASCII are not escaped", async (context) => {
  for (const name of ["LANG", "LC_ALL", "LC_CTYPE"]) vi.stubEnv(name, undefined);
  context.onTestFinished(() => void vi.unstubAllEnvs());
  const shell = await startShell(context, "bash", { files: { "café.txt": "" } });
  context.expect(await shell.output("ls c*")).toBe("café.txt");
});

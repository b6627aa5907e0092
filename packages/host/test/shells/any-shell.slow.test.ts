import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sshProvider } from "@pstdio/host-node/ssh";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { plainRunPromises, startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { keyboardOn } from "../../../../test/support/timeline.ts";
import { ptyWithout, starter } from "../../../../test/support/turns.ts";
import { sshd, startLink, startSshd } from "../../../host-node/test/support/sshd.ts";

const has = Object.fromEntries(
  ["dash", "busybox", "zsh", "fish", "python3", "vim", "ssh", "sqlite3"].map((name) => [name, systemProgram(name)]),
);
const BLIND = ["probe", "foreground"];
const concurrent = { concurrent: true };
const because = (reason) => ({ reason });
const saysToAdopt = (reason) => ({ reason, message: /adoptShell\(\)/ });

vi.setConfig({ maxConcurrency: 4 });

async function rejects(context, promise, { reason, message = /./ }) {
  await context.expect(promise).rejects.toMatchObject({ reason, message: context.expect.stringMatching(message) });
}

describe.skipIf(!has.dash)("dash", concurrent, () => {
  plainRunPromises((context) => startShell(context, "dash"));

  test("reads the file that ENV names", async (context) => {
    const shell = await startShell(context, "dash", { env: { ENV: "$HOME/rc" }, files: { rc: "x=fig; PS1='mine> '" } });
    context.expect(await shell.output('echo $x "$ENV"')).toBe("fig $HOME/rc");
    await context.expect.poll(shell.lastLine).toBe("mine>");
  });

  test.for([[[]], [BLIND]])("submit gives the output of every line, without %j", async ([without], context) => {
    const shell = await starter(context, { without })("dash");
    const lines = "echo one; false\nfor n in 2 3\ndo echo $n\ndone\necho four; (exit 5)";
    context.expect(await shell.submit(lines)).toMatchObject({ text: "one\n2\n3\nfour", exitCode: 5 });
    context.expect(await shell.submit("printf a; sleep 1.5; echo b")).toMatchObject({ text: "ab", exitCode: 0 });
  });

  test.for([[[]], [BLIND]])("what a person types during a command is kept, without %j", async ([without], context) => {
    const shell = await startShell(context, "dash", { provider: ptyWithout(without) });
    const running = shell.run("echo begun; until [ -e go ]; do sleep 0.05; done; echo; echo ended");
    await shell.waitFor({ text: /^begun$/m });
    const keyboard = keyboardOn(shell.terminal, shell.id);
    await keyboard.write("echo mi");
    await shell.waitFor({ text: "echo mi" });
    writeFileSync(join(shell.home, "go"), "");
    await running;
    await rejects(context, shell.run("touch ran"), because("line-in-use"));
    await keyboard.write("ne > typed\r");
    context.expect([await shell.output("cat typed"), shell.read("ran")]).toEqual(["mine", false]);
  });

  test("nothing is sent to a command that was typed ahead", async (context) => {
    const shell = await startShell(context, "dash");
    const running = shell.run("echo begun; until [ -e go ]; do sleep 0.05; done");
    await shell.waitFor({ text: /^begun$/m });
    await keyboardOn(shell.terminal, shell.id).write("cat > got\r");
    writeFileSync(join(shell.home, "go"), "");
    await running;
    await context.expect.poll(() => shell.read("got")).toBe("");
    await rejects(context, shell.run("true"), because("command-running"));
    context.expect(shell.read("got")).toBe("");
  });

  test("a stray brace runs none of the lines after it", async (context) => {
    const shell = await startShell(context, "dash");
    await rejects(context, shell.run("f() { :; }\n}\ntouch ran"), because("incomplete"));
    context.expect(shell.read("ran")).toBe(false);
  });

  test("set -x does not trace the hooks", async (context) => {
    const shell = await startShell(context, "dash");
    context.expect(await shell.output("set -x")).toBe("");
  });

  test.skipIf(!has.zsh)("shells are adopted two deep, and left in turn", async (context) => {
    const shell = await startShell(context, "dash");
    for (const inner of ["bash", "zsh"]) {
      await rejects(context, shell.run(`starts=${inner}; ${inner}`), because("nested-shell"));
      await shell.adoptShell();
    }
    for (const inner of ["zsh", "bash"]) {
      context.expect((await shell.run("exit 3")).exitCode).toBe(3);
      context.expect(await shell.output("echo $starts")).toBe(inner);
    }
  });
});

describe.skipIf(!has.busybox)("BusyBox", concurrent, () => {
  plainRunPromises((context) => startShell(context, "busybox", { args: ["ash"] }));

  test("is adopted where every program is BusyBox's", async (context) => {
    const shell = await startShell(context, "bash");
    await shell.run("mkdir bin; for each in sh sed stty; do ln -s $(command -v busybox) bin/$each; done");
    await shell.submit("PATH=$PWD/bin sh");
    await shell.adoptShell();
    context.expect(await shell.output("echo $PATH")).toBe(`${shell.home}/bin`);
  });
});

describe.for([
  ["with the kernel's evidence", []],
  ["without", BLIND],
])("%s", concurrent, ([, without]) => {
  const bash = (context, options) => startShell(context, "bash", { provider: ptyWithout(without), ...options });

  for (const inner of ["bash", "zsh", "fish", "dash", "busybox ash"]) {
    test.skipIf(has[inner.split(" ")[0]] === undefined && inner !== "bash")(
      `${inner} is adopted, and left`,
      async (context) => {
        const shell = await bash(context, { rc: "where=outer" });
        await shell.run("where=first");
        await rejects(context, shell.run(inner), saysToAdopt("nested-shell"));
        await rejects(context, shell.run("touch ran"), saysToAdopt("nested-shell"));
        await shell.adoptShell();
        context
          .expect(await shell.run("echo hi; sh -c 'exit 5'"))
          .toEqual({ output: "hi", exitCode: 5, cwd: shell.home });
        context.expect(await shell.output('echo "$where"')).not.toBe("first");
        context
          .expect([shell.read("ran"), await shell.getOutput()])
          .toEqual([false, context.expect.not.stringContaining("__pstdio_mark")]);
        await shell.run("exit");
        context.expect(await shell.output("echo $where")).toBe("first");
      },
    );
  }

  test("a shell that has replaced the first is adopted", async (context) => {
    const shell = await bash(context);
    await rejects(context, shell.run("exec bash"), saysToAdopt("no-hooks"));
    await shell.adoptShell();
    await shell.adoptShell();
    context.expect(await shell.output("echo hi")).toBe("hi");
  });

  test.skipIf(!has.zsh)("so is one that a start-up file has put in its place", async (context) => {
    const shell = await bash(context, { files: { ".bashrc": "exec zsh\n" } });
    await rejects(context, shell.run("true"), saysToAdopt("no-hooks"));
    await shell.adoptShell();
    context.expect(await shell.output("echo ${ZSH_VERSION:+zsh}")).toBe("zsh");
  });

  test.for([
    ["a person leaves it", (shell) => shell.write("exit\r")],
    ["an exit that it did not take", (shell) => shell.run("false && exit").then(() => shell.write("exit\r"))],
    ["it is killed during a command", (shell) => shell.run("kill -KILL $$")],
  ])("the next run is refused, once, after %s", async ([, leave], context) => {
    const shell = await bash(context);
    await shell.submit("PS1='outer> '; bash");
    await shell.adoptShell();
    await leave(shell);
    await shell.waitFor({ text: /outer> \s*$/ });
    await shell.adoptShell().catch(() => {});
    await rejects(context, shell.run("touch ran"), because("shell-changed"));
    context.expect([await shell.output("echo next"), shell.read("ran")]).toEqual(["next", false]);
  });

  test.for([
    ["it is killed", "kill -KILL $$", ["shell-changed", "ran"]],
    ["another leaves it", "exit", ["ran", "ran"]],
  ])("each connection that used a shell is told when %s", async ([, leave, outcomes], context) => {
    const shell = await bash(context);
    const { terminal } = createTerminalClient(shell.host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
    const other = await terminal.reattachSession(shell.id);
    await shell.submit("bash");
    await shell.adoptShell();
    await other.run("true");
    await shell.run(leave);
    const outcomeOf = (handle) =>
      handle.run("echo ran").then(
        ({ output }) => output,
        ({ reason }) => reason,
      );
    context.expect([await outcomeOf(shell), await outcomeOf(shell)]).toEqual(outcomes);
    context.expect([await outcomeOf(other), await outcomeOf(other)]).toEqual(["shell-changed", "ran"]);
  });

  test("turns that were waiting behind the refused run are refused too", async (context) => {
    const shell = await bash(context);
    await shell.submit("bash");
    await shell.adoptShell();
    await shell.run("kill -KILL $$");
    const turns = await Promise.allSettled([shell.run("true"), shell.run("touch ran"), shell.submit("touch ran")]);
    context.expect(turns.map((each) => each.reason?.reason)).toEqual(Array(3).fill("shell-changed"));
    context.expect([await shell.output("echo next"), shell.read("ran")]).toEqual(["next", false]);
  });

  test.for([
    "read -p 'Restart? ' x; [ $x = y ] && exec bash",
    "read -e -p 'Restart? ' x; [ $x = y ] && exec bash",
    `sh -c 'printf "Restart? "; read x; [ $x = y ]' && exec bash`,
  ])("the question in %j is no loss of the hooks", async (command, context) => {
    const shell = await bash(context);
    await rejects(context, shell.run(command, { interactive: false }), because("wants-input"));
    await shell.submit("n");
    context.expect(await shell.continueTurn()).toMatchObject({ text: "Restart? n", exitCode: 1 });
  });

  test.for([255, 0])("there is nothing to adopt after a command that ended with %i", async (code, context) => {
    const shell = await bash(context);
    await shell.submit(`sh -c 'exit ${code}'`);
    await rejects(context, shell.adoptShell(), because("shell-changed"));
  });

  test("nor once the shell that a run opened has gone", async (context) => {
    const shell = await bash(context);
    await rejects(context, shell.run("PS1='outer> '; bash"), because("nested-shell"));
    await shell.write("exit\r");
    await shell.waitFor({ text: /outer> \s*$/ });
    await rejects(context, shell.adoptShell(), because("shell-changed"));
    await shell.run("false");
    await shell.adoptShell();
  });

  test.for([
    ["a password prompt", "read -sp 'Password: ' x", "Password:", "wants-input"],
    ["a menu", "select x in one two; do break; done", "#?", "menu"],
    ...(has.vim ? [["an editor", "vim --clean -n -c startinsert", "INSERT", "unsupported-shell"]] : []),
    ...(has.python3 ? [["Python", "python3 -q", ">>>", "unsupported-shell"]] : []),
  ])("nothing is typed at %s", async ([, script, text, reason], context) => {
    const program = await starter(context, { without })("bash", "-c", script);
    await program.waitFor({ text });
    await rejects(context, program.adoptShell(), because(reason));
    context.expect(await program.getOutput()).not.toContain("eval");
  });

  test("nor on a line in use", async (context) => {
    const shell = await bash(context);
    await shell.submit("bash");
    await shell.write("rm -f ");
    await rejects(context, shell.adoptShell(), because("line-in-use"));
  });
});

test.for(["bash", ...["dash", "zsh"].filter((name) => has[name])])(
  "set -a in an adopted %s stays on, and does not export the secret",
  async (inner, context) => {
    const shell = await startShell(context, "bash");
    await shell.submit(`${inner} -a`);
    await shell.adoptShell();
    const exported = await shell.output("fruit=fig; env");
    context.expect(exported).toContain("fruit=fig");
    context.expect(exported).not.toContain("pstdio=");
  },
);

test.for([
  ["bash ask", "Price in $ "],
  ["cat ask | bash", "setup> "],
])("%s, which asks %j, is no nested shell", async ([command, prompt], context) => {
  const shell = await startShell(context, "bash", { files: { ask: `read -p '${prompt}' x </dev/tty\n` } });
  await context.expect(shell.run(command, { timeoutMs: 2000 })).rejects.toMatchObject({ code: "timeout" });
  await rejects(context, shell.run("true"), because("command-running"));
});

test("a prompt that takes long to appear on a far device is no loss of the hooks", async (context) => {
  const rc = "PROMPT_COMMAND='[ ! -e slow ] || { rm slow; sleep 10; }'";
  const shell = await startShell(context, "bash", { rc, provider: ptyWithout(BLIND) });
  await shell.run("touch slow");
  context.expect(await shell.output("echo hi")).toBe("hi");
});

test.for(["bash", ...["zsh", "fish"].filter((name) => has[name])])(
  "%s says whether it has jobs, where the host cannot see them",
  async (name, context) => {
    const shell = await startShell(context, name, { provider: ptyWithout(BLIND) });
    const hasNoJobs = () =>
      new Promise((resolve) => {
        const stop = shell.onStateChange((state) => {
          if (state.waiting !== true) return;
          resolve(state.hasNoJobs === true);
          queueMicrotask(() => stop());
        });
      });
    await shell.run("sh -c true");
    await context.expect.poll(hasNoJobs).toBe(true);
    await shell.submit("sh -c 'until [ -e go ]; do sleep 0.05; done' &");
    await context.expect.poll(hasNoJobs).toBe(false);
    await shell.submit("touch go; wait");
    await context.expect.poll(hasNoJobs).toBe(true);
    await shell.submit("sh -c 'kill -STOP $$'");
    await context.expect.poll(hasNoJobs).toBe(false);
  },
);

test.skipIf(!has.sqlite3)("the line does not join a database client's next statement", async (context) => {
  const repl = await starter(context, { without: BLIND })("sqlite3");
  await rejects(context, repl.adoptShell(), because("unsupported-shell"));
  context.expect((await repl.submit("select 1 + 1;")).text).toBe("2");
});

test("a REPL that nothing gives away gets one line, and no hooks", async (context) => {
  const script = `while printf 'calc> '; read -r line; do printf "%s\\n" "$line" >> lines; wc -l < lines; done`;
  const repl = await starter(context, { without: BLIND })("sh", "-c", script);
  await rejects(context, repl.adoptShell(), because("unsupported-shell"));
  context.expect((await repl.submit("next")).text).toBe("2");
});

describe.skipIf(!sshd || !has.ssh)("over SSH", () => {
  let server;
  beforeAll(async () => {
    server = await startSshd();
  });
  afterAll(() => server.stop());

  test("the far shell is adopted, and when the link drops the next command does not run here", async (context) => {
    const link = await startLink(server.options.port);
    context.onTestFinished(() => link.stop());
    const shell = await startShell(context, "bash", { rc: "PS1='near$ '" });
    await shell.submit(server.sshCommand(link.port));
    await shell.adoptShell();
    context.expect(await shell.run("(exit 5)")).toEqual({ output: "", exitCode: 5, cwd: server.folder });
    link.cut();
    await rejects(context, shell.run("touch ran"), because("shell-changed"));
    context.expect([(await shell.run("true")).cwd, shell.read("ran")]).toEqual([shell.home, false]);
  });

  test.skipIf(!has.dash)("dash gets its hooks as it starts", async (context) => {
    const shell = await startShell(context, "dash", { provider: sshProvider(server.options) });
    context.expect(await shell.run("echo hi; (exit 5)")).toMatchObject({ output: "hi", exitCode: 5 });
  });
});

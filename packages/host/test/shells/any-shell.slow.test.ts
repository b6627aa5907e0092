import { sshProvider } from "@pstdio/host-node/ssh";
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { plainRunPromises, startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { ptyWithout, starter } from "../../../../test/support/turns.ts";
import { sshd, startLink, startSshd } from "../../../host-node/test/support/sshd.ts";

const has = Object.fromEntries(
  ["dash", "busybox", "zsh", "fish", "python3", "vim", "ssh"].map((name) => [name, systemProgram(name)]),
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
});

describe.skipIf(!has.busybox)("BusyBox", concurrent, () => {
  plainRunPromises((context) => startShell(context, "busybox", { args: ["ash"] }));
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

  test("there is nothing to adopt after a command that failed to open a shell", async (context) => {
    const shell = await bash(context);
    await shell.submit("sh -c 'exit 255'");
    await rejects(context, shell.adoptShell(), because("shell-changed"));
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

test("a REPL that nothing gives away gets one line, and no hooks", async (context) => {
  const script = `while printf 'calc> '; read -r line; do echo "$line" >> lines; wc -l < lines; done`;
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

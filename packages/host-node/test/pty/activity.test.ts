// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createNodeHost } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { foregroundRows, shellStarts } from "../../../../test/support/foreground-table.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { localHost, localTerminal, size, tempFolder } from "../support/local-sessions.ts";

const has = { bash: true, zsh: systemProgram("zsh"), python3: systemProgram("python3"), vim: systemProgram("vim") };
const often = { interval: 5 };

function homeWith(files) {
  const home = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), `${text}\n`);
  }
  return home;
}

/** A shell at its first prompt. */
async function startShell({ command, files = {}, env = {} }) {
  const home = homeWith(files);
  const { host, open } = await localTerminal();
  const session = open(command, { cwd: home, env: { HOME: home, ...env } });
  const isActive = () => host.activity().length > 0;
  const becomes = (active) => expect.poll(isActive, often).toBe(active);
  /** Types, and gives what was printed up to `shows`. */
  async function type(keys, shows) {
    const from = session.text().length;
    session.handle.write(keys);
    await expect.poll(() => session.text().slice(from), often).toMatch(shows);
    return session.text().slice(from);
  }
  /** Runs a line, and gives what lies between its two marks. */
  async function run(line) {
    const marks = /133;C;pstdio=[\w-]+\p{Cc}(.*?)\p{Cc}\]133;D;(\d+);pstdio=/su;
    const [, output, status] = marks.exec(await type(`${line}\r`, marks));
    await becomes(false);
    return { output: output.replaceAll("\r", ""), status: Number(status) };
  }
  await becomes(false);
  return { ...session, home, host, isActive, becomes, type, run };
}

describe.each(shellStarts)("$name", (start) => {
  // The rows share a host, because starting its screen worker takes longer than a row does.
  const host = createNodeHost({ approver: async () => "once" });
  afterAll(() => host.dispose());
  const { terminal } = createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer);
  const shellTest = test.skipIf(!has[start.command[0]]);

  for (const { name, needs = "bash", keys, shows = "", label, active, waiting } of foregroundRows) {
    const promise = `${name} is ${active ? "active" : "idle"}${{ true: " and waiting", false: " and not waiting" }[waiting] ?? ""}`;
    test.skipIf(!has[start.command[0]] || !has[needs])(promise, async () => {
      const [program, ...args] = start.command;
      const cwd = homeWith(start.files);
      const handle = await terminal.spawn(program, { args, cwd, env: { HOME: cwd, ...start.env } });
      onTestFinished(() => terminal.killSession(handle.id));
      let output = "";
      handle.onData((text) => {
        output += text;
      });
      await expect.poll(() => output, often).toContain("ready> ");
      output = "";
      await handle.write(keys);
      await expect.poll(() => output, often).toMatch(shows);

      const listed = active ? [{ id: expect.any(String), label: label ?? expect.any(String) }] : [];
      await expect.poll(() => host.activity(), often).toEqual(listed);
      if (waiting !== undefined) await expect.poll(() => handle.isWaitingForInput(), often).toBe(waiting);
    });
  }

  shellTest("the marks enclose exactly a command's output, and carry its status", async () => {
    const shell = await startShell(start);
    expect(await shell.run("echo one; printf two; (exit 7)")).toEqual({ output: "one\ntwo", status: 7 });
    expect(await shell.run("echo $?")).toEqual({ output: "7\n", status: 0 });
    if (Object.keys(start.files).length > 0) expect(shell.text()).toContain("own:7");
  });

  shellTest("a replay of the session's own marks does not make it idle", async () => {
    const shell = await startShell(start);
    await shell.run("true");
    writeFileSync(join(shell.home, "recording"), `${shell.text()}\x1b]133;D;0\x07\x1b]133;A\x07`);
    await shell.type("cat recording; echo o''k; read line\r", "ok\r");
    expect(shell.isActive()).toBe(true);
    shell.handle.write("\r");
    await shell.becomes(false);
  });

  shellTest("it is idle again after Ctrl-C", async () => {
    const shell = await startShell(start);
    await shell.type("(echo o''k; exec sleep 600)\r", "ok\r");
    await shell.type("\x03", /133;D;130;/);
    await shell.becomes(false);
  });

  shellTest.each(["bash --norc", "exec bash --norc"])("%s is active at its own prompt", async (line) => {
    const shell = await startShell(start);
    await shell.type(`HISTFILE= PS1=in''ner ${line}\r`, "inner");
    expect(shell.isActive()).toBe(true);
  });

  shellTest("nothing is left in the home, the temporary folder or a child's environment", async () => {
    const temporary = tempFolder();
    vi.stubEnv("TMPDIR", temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    const shell = await startShell(start);
    await shell.run("set -a");
    const { output } = await shell.run("env");
    expect(output).toContain("TERM=");
    expect(output).not.toMatch(/pstdio[_=]|pstdio-shell|^(ENV|ZDOTDIR|PROMPT_COMMAND)=/m);
    expect(readdirSync(shell.home).sort()).toEqual(Object.keys(start.files).sort());
    expect(readdirSync(temporary).map((name) => join(temporary, name))).toEqual([shell.home]);
  });
});

describe("bash", () => {
  const files = { ".bashrc": "read=rc", ".profile": "read=profile", other: "read=other" };

  test.each([
    [[], "rc"],
    [["-i"], "rc"],
    [["--norc"], ""],
    [["--noprofile"], "rc"],
    [["--rcfile", "other"], "other"],
    [["--init-file", "~/other", "-i"], "other"],
    [["--login"], "profile"],
    [["--norc", "-il"], "profile"],
    [["--noprofile", "-l"], ""],
  ])("%j reads the file that it would read without hooks", async (args, read) => {
    const shell = await startShell({ command: ["bash", ...args], files });
    const { output } = await shell.run("echo $read:${HISTFILE##*/}; shopt -qo posix || echo plain");
    expect(output).toBe(`${read}:.bash_history\nplain\n`);
  });

  test("the default shell has hooks", async () => {
    const shell = await startShell({ command: undefined, files, env: { SHELL: "bash" } });
    expect((await shell.run("echo $read")).output).toBe("rc\n");
  });

  test("the DEBUG trap sees the user's commands and no others", async () => {
    const shell = await startShell({ command: ["bash", "--norc"] });
    await shell.run("trap 'seen+=\"[$BASH_COMMAND]\"' DEBUG");
    await shell.run("true");
    expect((await shell.run("echo $seen")).output).toBe("[true][echo $seen]\n");
  });

  test.each([
    ["PROMPT_COMMAND='ran+=b'", "b"],
    ['PROMPT_COMMAND="ran+=b; $PROMPT_COMMAND"', "ba"],
    ["PROMPT_COMMAND+=('ran+=b')", "ab"],
    ["PS0=mine", "a"],
    ["set -e; PS0=mine", "a"],
    ["set -u; unset PS0", "a"],
  ])("%s at the prompt keeps its meaning, and the hooks", async (line, ran) => {
    const shell = await startShell({ command: ["bash"], files: { ".bashrc": "PROMPT_COMMAND='ran+=a'" } });
    await shell.run(line);
    await shell.run("ran=");
    expect((await shell.run("echo $ran")).output).toBe(`${ran}\n`);
  });

  test.each(["unset PROMPT_COMMAND", "shopt -u promptvars"])("after %s it is active", async (line) => {
    const shell = await startShell({ command: ["bash", "--norc"] });
    await shell.type(`${line}; PS1=lo''st\r`, "lost");
    expect(shell.isActive()).toBe(true);
  });

  test("a PROMPT_COMMAND from the request runs before the first prompt", async () => {
    const shell = await startShell({ command: ["bash", "--norc"], env: { PROMPT_COMMAND: "ran+=a" } });
    expect((await shell.run("echo $ran")).output).toBe("a\n");
  });
});

describe.skipIf(!has.zsh)("zsh", () => {
  const names = [".zshenv", ".zprofile", ".zshrc", ".zlogin"];
  const files = Object.fromEntries(names.map((name) => [`dot/${name}`, `skip_global_compinit=1 read+=${name}`]));

  test.each([
    [[], ".zshenv.zshrc"],
    [["-l"], names.join("")],
    [["-fi"], ""],
    [["--no-rcs"], ""],
  ])("%j reads the files in ZDOTDIR that it would read without hooks", async (args, read) => {
    const shell = await startShell({ command: ["zsh", ...args], files, env: { ZDOTDIR: "dot" } });
    expect((await shell.run("echo $read; printenv ZDOTDIR")).output).toBe(`${read}\ndot\n`);
  });

  test.each([
    "unsetopt prompt_sp",
    "precmd_functions=() preexec_functions=()",
    "PROMPT_EOL_MARK=",
    "setopt ksh_arrays",
  ])("the hooks outlast %s", async (line) => {
    const shell = await startShell({ command: ["zsh", "-f"] });
    await shell.run(line);
    expect(await shell.run("echo one; false")).toEqual({ output: "one\n", status: 1 });
  });
});

test.for(["bash", "zsh"])("%s -c is left alone", async (shell, { skip }) => {
  skip(!has[shell]);
  const { run } = await localTerminal();
  expect((await run([shell, "-i", "-c", "echo one"], { env: { HOME: homeWith({ ".zshrc": "" }) } })).text).toBe(
    "one\r\n",
  );
});

test("a bridge session hears of each change in activity", async () => {
  const [hostSide, guestSide] = memoryPair();
  localHost().accept(hostSide, { appId: "app", capabilities: ["terminal.session"] });
  const bridge = createTerminalSessionBridge(createGuestHost(createPeer(guestSide)));
  const session = await bridge.openSession({ ...size, command: ["bash", "--norc"], env: { HOME: tempFolder() } });
  const seen = [];
  session.onActivity((active) => seen.push(active));
  await expect.poll(() => seen.at(-1)).toBe(false);
  seen.length = 0;
  session.write("read line\r");
  await expect.poll(() => seen).toEqual([true]);
  session.write("\r");
  await expect.poll(() => seen).toEqual([true, false]);
});

import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { assembleHost } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { test } from "vitest";

/** Starts a shell in a new home that holds `files`. `rc` is added to the start-up file of Bash and of Zsh. */
export async function startShell({ onTestFinished }, program, options = {}) {
  const { rc = "", files, env, clock, provider = ptyProvider(), ...spawnOptions } = options;
  const home = realpathSync(mkdtempSync(join(tmpdir(), "home-")));
  // The user of the test's SSH server is another.
  chmodSync(home, 0o777);
  const all = { ".bashrc": `PS1='$ '\n${rc}\n`, ".zshrc": `PS1='%# '\n${rc}\n`, "keep.txt": "kept\n", ...files };
  for (const [name, text] of Object.entries(all)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const host = assembleHost({ provider, approver: async () => "once" }, { screens: inlineScreens, clock });
  onTestFinished(async () => {
    await host.dispose();
    await provider.dispose?.();
    rmSync(home, { recursive: true, maxRetries: 3 });
  });
  const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
  const folders = { HOME: home, ZDOTDIR: home, XDG_CONFIG_HOME: join(home, ".config"), XDG_DATA_HOME: home };
  const shell = await terminal.spawn(program, { cwd: home, env: { ...folders, ...env }, ...spawnOptions });
  return {
    ...shell,
    home,
    host,
    terminal,
    output: async (command) => (await shell.run(command)).output,
    read: (name) => existsSync(join(home, name)) && readFileSync(join(home, name), "utf8"),
    async lastLine() {
      const { lines, cursor } = await shell.getScreen();
      return lines[cursor.y];
    },
  };
}

/** What `run` promises in every shell. `start(context)` gives one, and the commands are valid in all four. */
export function runPromises(start) {
  test.for([
    ["a half-typed line", "rm -f ", /rm -f$/],
    ["a line whose cursor has moved", "rm -f zz\x1b[D\x1b[D", /rm -f zz$/],
    ["a line from the history", "\x1b[A", /echo old$/],
    ["a search of the history", "\x12ol", /./],
    ["half of a key", "rm -f \x1b", /rm -f/],
  ])("%s takes no part in the command, and comes back", async ([, keys, line], context) => {
    const shell = await start(context);
    await shell.run("echo old");
    await shell.write(keys);
    context.expect(await shell.run("cat keep.txt")).toEqual({ output: "kept", exitCode: 0, cwd: shell.home });
    context.expect(shell.read("keep.txt")).toBe("kept\n");
    await context.expect.poll(shell.lastLine).toMatch(line);
    context.expect((await shell.getScreen()).lines.join("\n")).toContain("cat keep.txt");
  });

  test("keys typed during a command take no part in the next", async (context) => {
    const shell = await start(context);
    await Promise.all([shell.run("sleep 0.3"), shell.write("rm -f ")]);
    context.expect(await shell.output("cat keep.txt")).toBe("kept");
  });

  givesResults(start);

  test.for(["echo it's here", "touch ran\necho 'a", "touch ran; echo a |", 'touch ran; echo "$(echo'])(
    "%j is incomplete, runs nothing, and leaves the shell clean",
    async (command, context) => {
      const shell = await start(context);
      await shell.run("true");
      await shell.write("mine");
      await context.expect(shell.run(command)).rejects.toMatchObject({ code: "invalid", reason: "incomplete" });
      context.expect([await shell.output("echo next"), shell.read("ran")]).toEqual(["next", false]);
      await context.expect.poll(shell.lastLine).toMatch(/mine$/);
    },
  );

  test("a command that asks for input is waited for, unless that is ruled out", async (context) => {
    const shell = await start(context);
    const { expect } = context;
    const asks = `sh -c 'printf "name> "; read name; echo "hi $name"'`;
    const answered = shell.run(asks);
    await shell.waitFor({ text: /^name>/m });
    await shell.write("you\r");
    expect((await answered).output).toBe("name> you\nhi you");

    const data = { lines: expect.arrayContaining(["name>"]) };
    await expect(shell.run(asks, { interactive: false })).rejects.toMatchObject({ reason: "wants-input", data });
    await expect(shell.run("true")).rejects.toMatchObject({ code: "busy", reason: "command-running" });
    await shell.key("ctrl+c");
    expect((await shell.run("sleep 0.5; echo on", { interactive: false })).output).toBe("on");
  });

  test("is idle at its prompt, and active during a command", async (context) => {
    const shell = await start(context);
    await shell.run("true");
    await context.expect.poll(() => shell.host.activity()).toEqual([]);
    await shell.submit("echo go; sleep 600", { until: /^go$/m });
    context.expect(shell.host.activity()).toHaveLength(1);
  });

  test("after exec, it says that the hooks are gone, and the new shell is usable", async (context) => {
    const shell = await start(context);
    for (const command of ["exec bash", "true"]) {
      await context.expect(shell.run(command)).rejects.toMatchObject({ code: "unavailable", reason: "no-hooks" });
    }
    context.expect((await shell.submit("echo $((6 * 7))")).text).toBe("42");
  });

  test("the secret stays off the screen and out of a child's environment", async (context) => {
    const shell = await start(context);
    const outputs = [await shell.output("env"), await shell.output("echo $PS0 $PS2 $PROMPT_EOL_MARK")];
    const [, secret] = /pstdio=([0-9a-f]+)/.exec(await shell.getOutput());
    context.expect(outputs[0]).not.toMatch(/pstdio[_=]|pstdio-shell/);
    context.expect(JSON.stringify([outputs, await shell.getScreen({ scrollback: true })])).not.toContain(secret);
  });
}

function givesResults(start) {
  test("gives each command's own output, status and folder", async (context) => {
    const shell = await start(context);
    for (const [command, output, exitCode = 0] of [
      ['echo "ready!set"', "ready!set"],
      ['echo "wow!!"', "wow!!"],
      ["echo plum # a fruit", "plum"],
      ["echo 'http://localhost/q?a'; echo z", "http://localhost/q?a\nz"],
      ["echo 'a\tb  '", "a\tb  "],
      ["echo '🫠x é'", "🫠x é"],
      [`echo ${"x".repeat(5000)}`, "x".repeat(5000)],
      ["sh -c 'echo oops >&2; exit 7'", "oops", 7],
      ["", ""],
      ["sh -c 'exit 3'", "", 3],
      ["# only a comment", ""],
      ["echo one\r\necho two", "one\ntwo"],
    ]) {
      context.expect(await shell.run(command), command).toEqual({ output, exitCode, cwd: shell.home });
    }
    context.expect((await shell.run("mkdir 'é %41;x'; cd 'é %41;x'")).cwd).toBe(join(shell.home, "é %41;x"));
    const { output, exitCode } = await shell.run("echo )");
    context.expect([output, exitCode > 0]).toEqual([context.expect.stringMatching(/error|unexpected/i), true]);
  });
}

/** What `run` promises in a shell with only the plain POSIX hooks. */
export function plainRunPromises(start, { keepsArguments = true } = {}) {
  givesResults(start);

  test("keeps variables, the last status and a changed prompt, and takes a long command", async (context) => {
    const shell = await start(context);
    await shell.run("x=fig; set -- a b; f() { echo $x; }; PS1='new> '; false");
    context.expect(await shell.output("echo $? $2; f")).toBe(keepsArguments ? "1 b\nfig" : "1\nfig");
    context.expect(await shell.output(`printf %s '${"é ".repeat(5000)}' | wc -c`)).toBe("15000");
    context.expect(await shell.submit("echo typed; (exit 4)")).toMatchObject({ text: "typed", exitCode: 4 });
    context
      .expect([await shell.output("env | grep -c 'PAGER=[c]at$'"), await shell.output("env | grep -ci 'pa[g]er=cat'")])
      .toEqual(["0", "8"]);
    context.expect(await shell.output("env")).not.toMatch(/pstdio[_=]|pstdio-shell/);
  });

  test.for(["echo it's here", "touch ran\necho 'a", "touch ran; echo a |", "touch ran\nif true", "touch ran; cat <<E"])(
    "%j is incomplete, and runs nothing",
    async (command, context) => {
      const shell = await start(context);
      await context.expect(shell.run(command)).rejects.toMatchObject({ code: "invalid", reason: "incomplete" });
      context.expect([await shell.output("echo next"), shell.read("ran")]).toEqual(["next", false]);
    },
  );

  test("text on the line never takes part in a command", async (context) => {
    const shell = await start(context);
    await Promise.all([shell.run("sleep 0.3"), shell.write("rm -f ")]);
    await shell.run("cat keep.txt").catch(() => shell.key("ctrl+c"));
    await shell.run("true");
    await shell.write("rm -f ");
    await context.expect(shell.run("cat keep.txt")).rejects.toMatchObject({ code: "busy", reason: "line-in-use" });
    await shell.key("ctrl+c");
    context.expect(await shell.output("cat keep.txt")).toBe("kept");
  });

  test("under set -e, a command ends the shell only if typing it would", async (context) => {
    const shell = await start(context);
    context.expect(await shell.run("set -e; false && true")).toMatchObject({ output: "", exitCode: 1 });
    context.expect(await shell.run("echo $?; ! true # a comment")).toMatchObject({ output: "1", exitCode: 1 });
    context.expect(await shell.run("PAGER=named; (exit 3) && :")).toMatchObject({ output: "", exitCode: 3 });
    context.expect(await shell.run("echo why; sh -c 'exit 7'; touch ran")).toMatchObject({ exitCode: 7 });
    await context.expect(shell.run("true")).rejects.toMatchObject({ code: "closed" });
    context.expect(shell.read("ran")).toBe(false);
  });

  test("sends nothing to a command that was typed, and goes on after an interrupt", async (context) => {
    const shell = await start(context);
    await shell.submit("echo go; cat > got", { until: "go" });
    await context.expect(shell.run("true")).rejects.toMatchObject({ reason: "command-running" });
    await shell.key("ctrl+c");
    await context
      .expect(shell.run("read name", { interactive: false }))
      .rejects.toMatchObject({ reason: "wants-input" });
    await shell.key("ctrl+c");
    context.expect([await shell.output("echo next"), shell.read("got")]).toEqual(["next", ""]);
  });
}

import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createNodeHost, ptyProvider } from "@pstdio/host-node";
import { afterEach, describe, expect, test, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { INHERITED_VARIABLES } from "../../src/pty/environment.ts";
import { startBuiltHost } from "../support/built-host.ts";
import { bash, localTerminal, sh, tempFolder } from "../support/local-sessions.ts";

const dash = systemProgram("dash");

afterEach(() => vi.unstubAllEnvs());

const script = (path, body, mode = 0o755) => writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode });

describe("a program that cannot start", () => {
  test.each([
    [{ command: ["no-such-program"] }, /"no-such-program".*not found on PATH/],
    [{ command: ["./absent"], cwd: "/usr" }, /"\.\/absent".*not found in "\/usr"$/],
    [{ command: ["/absent"] }, /"\/absent".*not found$/],
    [{ command: ["./plain"] }, /plain" is not an executable file/],
    [{ command: ["/tmp"] }, /"\/tmp" is not an executable file/],
    [{ command: ["ls"], env: { PATH: "/no/such" } }, /"ls".*not found/],
    [{ cwd: "/no/such/folder" }, /"\/no\/such\/folder": it does not exist/],
    [{ cwd: "/bin/sh" }, /"\/bin\/sh": it is not a folder/],
  ])("%j names the cause, then exits", async (request, message) => {
    const { open } = await localTerminal();
    const cwd = tempFolder();
    script(join(cwd, "plain"), "", 0o644);
    const session = open(["true"], { cwd, ...request });
    await session.exit;
    expect(session.kinds).toEqual(["error", "exit"]);
    expect(session.errors[0]).toMatch(message);
  });
});

test("finds a program on the request's PATH, past a file that cannot be run", async () => {
  const { run } = await localTerminal();
  const cwd = tempFolder();
  mkdirSync(join(cwd, "bin"));
  script(join(cwd, "tool"), "echo wrong", 0o644);
  script(join(cwd, "bin/tool"), 'echo "$PWD" "$1"');
  expect((await run(["tool", "a  $b"], { cwd, env: { PATH: `${cwd}:bin` } })).text).toBe(`${cwd} a  $b\r\n`);
});

describe("the shell", () => {
  test("is $SHELL", async () => {
    const shell = join(tempFolder(), "mine");
    script(shell, "echo my shell");
    vi.stubEnv("SHELL", shell);
    const { run } = await localTerminal();
    expect((await run(undefined)).text).toBe("my shell\r\n");
  });

  test.each([[["zsh", "bash", "sh"]], [["bash", "sh"]], [["sh"]]])("is otherwise the first of %j", async (names) => {
    const folder = tempFolder();
    for (const name of names) script(join(folder, name), `echo ${name}`);
    vi.stubEnv("SHELL", "/uninstalled/shell");
    const { run } = await localTerminal();
    expect((await run(undefined, { env: { PATH: folder } })).text).toBe(`${names[0]}\r\n`);
  });
});

describe("the environment", () => {
  const variables = async (options, env = {}) => {
    const { text } = await (await localTerminal(options)).run(["env"], { env });
    return Object.fromEntries(
      text
        .trim()
        .split("\r\n")
        .map((line) => line.split(/=(.*)/)),
    );
  };

  test("holds the allow-list and the terminal's type, and none of the host's secrets", async () => {
    vi.stubEnv("API_KEY", "secret");
    vi.stubEnv("LC_SMUGGLED", "secret");
    vi.stubEnv("TERM", "dumb");
    vi.stubEnv("LANG", "C.UTF-8");
    const env = await variables({});
    expect(env).toMatchObject({
      LANG: "C.UTF-8",
      PATH: process.env.PATH,
      TERM: "xterm-256color",
      COLORTERM: "truecolor",
    });
    const extra = Object.keys(env).filter((name) => !INHERITED_VARIABLES.includes(name));
    expect(extra.sort()).toEqual(["COLORTERM", "PWD", "TERM"]);
  });

  test("is extended by env.allow, and a request's env comes last", async () => {
    vi.stubEnv("API_KEY", "secret");
    const env = await variables({ env: { allow: ["API_KEY", "NOT_SET"] } }, { TERM: "vt100", HOME: "/elsewhere" });
    expect(env).toMatchObject({ API_KEY: "secret", TERM: "vt100", HOME: "/elsewhere" });
    expect(env).not.toHaveProperty("NOT_SET");
  });

  test.each(["*", "AWS_*", "*_TOKEN", "KEY?", "KEY[12]", "AWS_.+", "^AWS_", "A,B", "A B", "KEY=value", "", /^AWS_/])(
    "is not extended by %o, which is not a name",
    (name) => {
      const message = expect.stringMatching(/^env\.allow .* exact names/);
      for (const create of [createNodeHost, ptyProvider])
        expect(() => create({ env: { allow: ["API_KEY", name] } })).toThrow(
          expect.objectContaining({ code: "invalid", message }),
        );
    },
  );

  test.each(["*", "API_KEY", true])("is not extended by %o in place of a list", (allow) => {
    expect(() => createNodeHost({ env: { allow } })).toThrow(expect.objectContaining({ code: "invalid" }));
  });

  test("is extended by unusual names", async () => {
    const allow = ["CommonProgramFiles(x86)", "npm_config_@scope:registry", "spring.profile-name", "CLÉ"];
    for (const name of allow) vi.stubEnv(name, "set");
    expect(Object.keys(await variables({ env: { allow } }))).toEqual(expect.arrayContaining(allow));
  });

  test("is documented name by name", () => {
    const page = readFileSync(new URL("../../../../docs/api/variables.md", import.meta.url), "utf8");
    expect(INHERITED_VARIABLES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
  });
});

describe("the title", () => {
  test("is the program's name, and then the foreground program's", async () => {
    const { open } = await localTerminal();
    const session = open(bash);
    session.handle.write("sleep 1000\n");
    await expect.poll(() => session.titles).toEqual(["bash", "sleep"]);
    session.handle.write("\x03");
    await expect.poll(() => session.titles).toEqual(["bash", "sleep", "bash"]);
  });

  test("follows a pipeline whose first program has gone", async () => {
    const { open } = await localTerminal();
    const session = open(bash);
    session.handle.write("true | sleep 1000\n");
    await expect.poll(() => session.titles.at(-1)).toBe("sleep");
  });

  test.skipIf(!dash)("keeps a long name whole, and follows exec", async () => {
    const { open } = await localTerminal();
    const program = join(tempFolder(), "a-program-with-a-long-name");
    symlinkSync(dash, program);
    const session = open([program, "-c", "echo ready; read line; exec cat"]);
    await session.shows("ready");
    session.handle.write("\n");
    await expect.poll(() => session.titles).toEqual(["a-program-with-a-long-name", "cat"]);
  });
});

test("the log has a session's start and exit, and nothing of its content", async () => {
  const lines = [];
  const log = (...parts) =>
    lines.push(parts.map((part) => (part instanceof Error ? part.stack : JSON.stringify(part))).join(" "));
  const { open, run } = await localTerminal({ logger: { info: log, warn: log, error: log } });
  const session = open(sh("echo pid=$$ private; read line; exit 42"), { env: { NAME: "private" } });
  const pid = await session.number("pid");
  session.handle.write("private\n");
  await session.exit;
  await run(["private-program"]);
  await run(["true"], { cwd: "/private-folder" });
  const own = lines.filter((line) => line.includes(session.handle.id));
  expect(own).toEqual([expect.stringContaining(String(pid)), expect.stringMatching(/\b42\b/)]);
  expect(lines.join("\n")).not.toContain("private");
});

test("the native code loads from pnpm's links after the host's process has looked at a socket", async () => {
  // pnpm sets this for the test runner, and it would offer a second way to the package.
  vi.stubEnv("NODE_PATH", undefined);
  const socket = JSON.stringify(join(tempFolder(), "socket"));
  const { done } = startBuiltHost(`
    const { localTerminal } = await import("@pstdio/host-node");
    (await import("node:net")).createServer().listen(${socket}).unref();
    const { statSync } = await import("node:fs");
    const terminal = localTerminal();
    statSync(${socket});
    process.stdout.write((await terminal.exec("echo hi")).output);
    await terminal.dispose();
  `);
  expect(await done).toEqual({ code: 0, stdout: "hi\n" });
});

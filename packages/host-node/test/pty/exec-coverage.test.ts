import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scale, systemProgram } from "../../../../test/support/system.ts";
import { localHost, tempFolder } from "../support/local-sessions.ts";

const allowed = ["git", "ls", "printf", "test"];

/** Stand-ins that record being called: on PATH, and under the same names in the working folders. */
function stage(shell, path = (bin) => `.::sub:${bin}:`) {
  const root = tempFolder();
  const [bin, cwd, log, sh] = ["bin", "work", "log", "sh"].map((name) => join(root, name));
  for (const folder of [bin, cwd, join(cwd, "sub")]) {
    mkdirSync(folder);
    for (const name of [...allowed, "rm"]) {
      const record = `${folder === bin ? "" : "local "}${name}`;
      writeFileSync(join(folder, name), `#!/bin/sh\necho '${record}' >> '${log}'\n`, { mode: 0o755 });
    }
  }
  writeFileSync(log, "");
  symlinkSync(shell, sh);
  const functions = ["git", "cd"].map((name) => [`BASH_FUNC_${name}%%`, `() { echo function >> '${log}'; }`]);
  const env = { PATH: path(bin), HOME: cwd, V: "; rm x $(rm x) >out", ...Object.fromEntries(functions) };
  const local = ptyProvider();
  const provider = {
    ...local,
    open: (request, ...rest) => local.open({ ...request, command: request.command.with(0, sh), env }, ...rest),
  };
  const grant = { appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: allowed };
  const { terminal } = createTerminalClient(localHost({ provider, approver: async () => "deny" }).connect(grant).peer);
  return {
    files: () => readdirSync(root, { recursive: true }),
    /** The programs that the line ran, or `null` if it asked. */
    async run(line) {
      writeFileSync(log, "");
      return (await terminal.exec(line, { cwd })) && readFileSync(log, "utf8").split("\n").slice(0, -1);
    },
  };
}

// biome-ignore format: one line for each kind
const plain = fc.constantFrom(
  "x", "-v", "PATH", ".", "sub", "rm", "*", "~", "$V", '"$V"', `\${V}`, "a@{1}", "2>&1", ">/dev/null",
  "'; rm x'", '"&& rm x"', "\\;", "'a[$(rm x)]'", '"\\$(rm x)"', "'\n'", '"a$"', "'\\'", '"\\\\"',
);
// biome-ignore format: one line for each kind
const hostile = fc.constantFrom(
  "'", '"', "\\", "\\\n", "$", "`", "(", ")", "{", "}", "[", "]", "#", "!", "=", "\n", "\r", "\t", " ", "\u00a0", "é",
  ";", "&", "|", "<", ">", ">out", "&>", "<<", "$(rm x)", "`rm x`", "<(rm x)", `\${V@P}`, "$'\\''", "{rm,x}",
  "rm ", ";rm x", "\nrm x", "PATH=. ", "./", "eval ", "git() ",
);
const command = fc
  .tuple(fc.constantFrom(...allowed, "cd"), fc.array(plain, { maxLength: 3 }))
  .map(([word, args]) => [word, ...args].join(" "));
const joined = fc.tuple(fc.constantFrom(" && ", "||", "; ", "|"), command).map((pair) => pair.join(""));
const insert = (line, at, piece) => line.slice(0, at) + piece + line.slice(at);
/** A plain line, with up to three hostile pieces put in anywhere. */
const lines = fc
  .tuple(command, fc.array(joined, { maxLength: 2 }), fc.array(fc.tuple(fc.nat(), hostile), { maxLength: 3 }))
  .map(([first, rest, edits]) =>
    edits.reduce((line, [at, piece]) => insert(line, at % (line.length + 1), piece), first + rest.join("")),
  );

for (const name of ["dash", "bash"]) {
  const shell = systemProgram(name);
  describe.skipIf(!shell)(`with ${name} as sh`, () => {
    test("no covered line runs a program that is not allowed, or writes a file", { timeout: 300_000 }, async () => {
      const { run, files } = stage(shell);
      const before = files();
      const numRuns = scale(400, 10_000);
      let ranPrograms = 0;
      const property = fc.asyncProperty(lines, async (line) => {
        const ran = await run(line);
        if (!ran) return;
        if (ran.length > 0) ranPrograms++;
        expect(ran.filter((program) => !allowed.includes(program))).toEqual([]);
        expect(files()).toEqual(before);
      });
      await fc.assert(property, { seed: 9, numRuns });
      expect(ranPrograms).toBeGreaterThan(numRuns / 5);
    });

    test("a word is the program on PATH, not a builtin, a function or a file in the folder", async () => {
      const { run } = stage(shell);
      expect(await run("git")).toEqual(["git"]);
      expect(await run("printf -v PATH .; test -v 'a[$(rm x)]'; cd sub && git")).toEqual(["printf", "test", "git"]);
    });

    test.each(["", "."])("PATH=%j finds nothing", async (path) => {
      expect(await stage(shell, () => path).run("git; ls")).toEqual([]);
    });
  });
}

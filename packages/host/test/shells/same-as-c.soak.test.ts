import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { retainedBytes } from "../../../../test/support/memory.ts";
import { startShell } from "../../../../test/support/shells.ts";
import { scale, systemProgram } from "../../../../test/support/system.ts";
import { sshd, startSshd } from "../../../host-node/test/support/sshd.ts";

const piece = fc.oneof(
  fc.constantFrom(
    "!",
    "!!",
    "!$",
    "^a^b",
    "#",
    " # ",
    "\t",
    "  ",
    "'",
    '"',
    "$x",
    "`",
    "\\",
    "*",
    ";",
    "<>",
    "%",
    "\n",
  ),
  fc.constantFrom("é", "e\u0301", "日本語", "🫠", "👩‍👩‍👧", "http://localhost/q?a=b&c"),
  fc.stringMatching(/^[a-z ]{1,8}$/),
  fc.integer({ min: 60, max: 600 }).map((length) => "w".repeat(length)),
);
const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
const statement = fc.oneof(
  text.map((each) => `printf '%s\\n' '${each.replaceAll("'", "'\\''")}'`),
  text.map((each) => `printf '%s\\n' "${each.replace(/["$`\\]/g, "\\$&")}"`),
  text.map((each) => `cat <<'END'\n${each}\nEND`),
  text.map((each) => `echo plum # ${each.replaceAll("\n", "")}`),
  fc.constantFrom(
    "echo a!b",
    "! true",
    "false",
    "for n in 1 2; do\n\techo $n\ndone",
    "printf open",
    "echo a \\\n b",
    "",
  ),
  fc.nat(255).map((code) => `(exit ${code})`),
);
const command = fc.array(statement, { minLength: 1, maxLength: 4 }).map((statements) => statements.join("\n"));
const typed = fc.stringMatching(/^rm -f [a-z'"!]{0,5}z$/);
const editor = fc.record({
  isVi: fc.boolean(),
  typed: fc.option(typed),
  isSearching: fc.boolean(),
  isEscaped: fc.boolean(),
});

const MODES = { bash: ["set -o emacs", "set -o vi"], zsh: ["bindkey -e", "bindkey -v"] };

for (const name of ["bash", "zsh"]) {
  test.skipIf(!systemProgram(name))(
    `run in ${name} gives what -c gives, and the person's line comes back`,
    async (context) => {
      const env = { LANG: "C.UTF-8" };
      const shell = await startShell(context, name, { env });
      const property = fc.asyncProperty(command, editor, async (line, { isVi, typed, isSearching, isEscaped }) => {
        await shell.run(MODES[name][Number(isVi)]);
        await shell.write(typed ?? "");
        // The search is empty, so it leaves the person's line as it was.
        if (isSearching && !isVi) await shell.write("\x12");
        else if (isEscaped && isVi) await shell.write("\x1b");
        const { output, exitCode } = await shell.run(line);

        const { stdout, status } = spawnSync(name, ["-c", line], {
          env: { ...env, PATH: process.env.PATH },
          encoding: "utf8",
        });
        expect({ output, exitCode }).toEqual({ output: stdout.replace(/\n$/, ""), exitCode: status });
        expect((await shell.lastLine()).replace(/^.*?[$#%](?: |$)/, "")).toBe(typed ?? "");
        await shell.key("ctrl+c");
      });
      await fc.assert(property, { seed: 13, numRuns: scale(60, 1000) });
    },
    // A round in Bash takes half a second on an idle machine, which leaves the usual limit no room for a busy one.
    scale(240_000, 1_200_000),
  );
}

const [dash, busybox] = ["dash", "busybox"].map((name) => systemProgram(name));
const UTF8 = { LANG: "C.UTF-8" };

async function adopted(shell, command) {
  await shell.submit(command);
  await shell.adoptShell();
  return shell;
}

async function behindSsh(context) {
  const server = await startSshd();
  context.onTestFinished(() => server.stop());
  return adopted(await startShell(context, "bash"), `${server.sshCommand()} LANG=C.UTF-8 bash --norc`);
}

for (const [name, isThere, reference, start] of [
  ["dash", dash, ["dash"], (context) => startShell(context, "dash", { env: UTF8 })],
  ["BusyBox", busybox, ["busybox", "ash"], (context) => startShell(context, "busybox", { args: ["ash"], env: UTF8 })],
  [
    "a nested Bash",
    true,
    ["bash"],
    async (context) => adopted(await startShell(context, "bash", { env: UTF8 }), "bash"),
  ],
  ["a Bash behind ssh", sshd, ["bash"], behindSsh],
]) {
  test.skipIf(!isThere)(
    `run in ${name} gives what -c gives`,
    async (context) => {
      const shell = await start(context);
      const property = fc.asyncProperty(command, async (line) => {
        const { output, exitCode } = await shell.run(line);
        const options = { env: { ...UTF8, PATH: process.env.PATH }, encoding: "utf8" };
        const { stdout, status } = spawnSync(reference[0], [...reference.slice(1), "-c", line], options);
        expect({ output, exitCode }).toEqual({ output: stdout.replace(/\n$/, ""), exitCode: status });
      });
      await fc.assert(property, { seed: 27, numRuns: scale(40, 1000) });
    },
    scale(240_000, 1_200_000),
  );
}

test("a flood takes bounded memory, and its result says that it was cut", async (context) => {
  const shell = await startShell(context, "bash");
  const timed = async (megabytes) => {
    const began = performance.now();
    const result = await shell.run(`yes "$(printf %099d 7)" | head -c ${megabytes}000000; echo end`);
    expect([result.truncated, result.output.length <= 2 ** 20, result.output.slice(-6)]).toEqual([
      true,
      true,
      "07\nend",
    ]);
    return Math.round(performance.now() - began);
  };
  // The first flood fills the history, which has a bound of its own.
  const small = await timed(scale(2, 25));
  const before = retainedBytes();
  const large = await timed(scale(3, 100));
  expect(retainedBytes() - before).toBeLessThan(16 * 2 ** 20);
  if (process.env.SOAK) console.info(`run of 25 MB: ${small} ms; of 100 MB: ${large} ms`);
});

const lines = (bytes) => `${"x".repeat(49)}\n`.repeat(bytes / 50);

for (const [name, kilobytes, commandOf] of [
  ["bash", 100, (bytes) => `wc -c <<END\n${lines(bytes / 2)}END\n: ${"y".repeat(bytes / 2)}`],
  ["zsh", 200, (bytes) => `head -c ${bytes / 2} <<END | wc -c\n${lines(bytes)}END`],
]) {
  test.skipIf(!systemProgram(name))(`${name} takes a long command whole`, { timeout: 240_000 }, async (context) => {
    const shell = await startShell(context, name, { env: { LANG: "C.UTF-8" } });
    await shell.run("true");
    for (const bytes of [kilobytes * 100, scale(kilobytes * 200, kilobytes * 1000)]) {
      const began = performance.now();
      expect((await shell.output(commandOf(bytes))).trim()).toBe(`${bytes / 2}`);
      if (process.env.SOAK) console.info(`${name}, ${bytes / 1000} KB: ${Math.round(performance.now() - began)} ms`);
    }
  });
}

import { execFileSync } from "node:child_process";
import { useGlibcWidths } from "@pstdio/terminal-rules/screen";
import { describe, expect, test } from "vitest";
import { startShell } from "../../../../../test/support/shells.ts";
import { systemProgram } from "../../../../../test/support/system.ts";

const python = systemProgram("python3");
const numbers = (count) => Array.from({ length: count }, (_, n) => n + 1).join("\n");
const concurrent = { concurrent: true };

describe("run's output", concurrent, () => {
  test.for([
    [String.raw`printf '\n\n'; for n in $(seq 50); do printf '\e[2Aa %s\e[K\nb %s\e[K\n' $n $n; done`, "a 50\nb 50"],
    [String.raw`printf 'one\n\e7two\n\e8\e[Jsix\n'`, "one\nsix"],
    [String.raw`printf 'abcdef\e[3DX\e[2GY\n'`, "aYcXef"],
    [String.raw`printf 'a\n\e[?1049hfull screen\e[?1049lb\n'`, "a\nb"],
    [String.raw`printf 'a\tb\r\e[Kc\n'`, "c"],
    ["echo a; clear; echo b", "a\nb"],
    ["seq 5000", numbers(5000)],
  ])("of %s is what a person would have read", async ([command, output], context) => {
    context.expect(await (await startShell(context, "bash")).output(command)).toBe(output);
  });

  test.for([
    [40, 5],
    [120, 60],
    [80, 1],
  ])("is whole across a resize to %i by %i", async ([cols, rows], context) => {
    const shell = await startShell(context, "bash");
    const result = shell.run("seq 100; read -s; seq 101 200");
    await shell.waitFor({ text: /^100$/m });
    await shell.resize(cols, rows);
    await shell.write("\r");
    context.expect((await result).output).toBe(numbers(200));
  });
});

describe.for([
  ["a shell with marks", []],
  ["a shell without", ["--restricted"]],
])("submit's text in %s", concurrent, ([, args]) => {
  test.for([String.raw`\w on main\n$ `, String.raw`[\t \#] $ `, String.raw`\n┌ \#\n└─> `])(
    "leaves out the prompt %j",
    async (prompt, context) => {
      const shell = await startShell(context, "bash", { args, rc: `PS1='${prompt}'` });
      for (let turn = 0; turn < 3; turn++) context.expect((await shell.submit("echo fig")).text).toBe("fig");
    },
  );

  test("is the same each time after a clear, past the scrollback, and with wide characters", async (context) => {
    const shell = await startShell(context, "bash", { args, env: { LANG: "C.UTF-8" } });
    for (const [line, text] of [
      ...Array(2).fill(["clear; echo plum", "plum"]),
      ["seq 5000", numbers(5000)],
      ["printf open", "open"],
      ["clear", ""],
      ["echo 🫠x", "🫠x"],
      [`echo ${"🫠".repeat(60)}`, "🫠".repeat(60)],
    ]) {
      const turn = await shell.submit(line);
      context.expect([turn.text, turn.truncated]).toEqual([text, undefined]);
    }
    const { text, truncated } = await shell.submit("seq 300000");
    context.expect([truncated, text.endsWith("\n299999\n300000")]).toEqual([true, true]);
  });
});

test.skipIf(!python)("in Python, a block's continuation prompts are left out", async (context) => {
  const repl = await startShell(context, "python3", { args: ["-q"] });
  for (const [line, text] of [
    ["for n in range(2):\n    print(n)\n", "0\n1"],
    ["if True:", ""],
    ["    print('in')", ""],
    ["", "in"],
    ["print('open', end='')", "open"],
  ]) {
    expect((await repl.submit(line)).text, line).toBe(text);
  }
});

// From 2.41, glibc follows Unicode 16, which widened some symbols.
const glibc = Number(process.report.getReport().header.glibcVersionRuntime);

test.skipIf(!python || !(glibc >= 2.35 && glibc < 2.41))("widths agree with glibc's", () => {
  const script = `import ctypes, locale; locale.setlocale(locale.LC_ALL, "C.UTF-8"); wcwidth = ctypes.CDLL(None).wcwidth
print([wcwidth(code) for code in range(0x32000)])`;
  const theirs = JSON.parse(execFileSync(python, ["-c", script], { encoding: "utf8" }));
  let ours;
  useGlibcWidths({ unicode: { register: (provider) => (ours = provider) } });
  const differing = theirs.flatMap((width, code) =>
    width >= 0 && width !== ours.wcwidth(code) ? [code.toString(16)] : [],
  );
  expect(differing).toEqual([]);
});

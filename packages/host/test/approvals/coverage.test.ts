import { MAX_COVERED_LINE_CHARS } from "@pstdio/contract";
import { describe, expect, test } from "vitest";
import { coverageOf } from "../../src/approvals/coverage.ts";

describe("a POSIX line", () => {
  test.each([
    ["git status", "git"],
    ["  git status ;\n", "git"],
    ['git commit -m "a; b && c"', "git"],
    ["git commit -m 'Fix `x` and $(y)\n\nCafé — 日本語'", "git"],
    ['git commit -m "say \\"hi\\" for \\$5 (#12)!"', "git"],
    ["git log --format='%h %s' HEAD~3..HEAD^ -- '*.ts' a#b", "git"],
    ["git stash show stash@{0}", "git"],
    ["git add -A && git commit -m x || git status; git log", "git"],
    ["git add . &&\n  git commit \\\n  -m x", "git"],
    ["npm install @scope/name@^1.2 --save-dev 2>&1", "npm"],
    ["npm run build -- --mode=test >/dev/null 2> /dev/null </dev/null", "npm"],
    ['grep -rnE "^(a|b)$" src --include=*.ts | grep -v "x$\\|y" | grep z$', "grep"],
    [`ls -la ~ ~/a *.md [a-c]?.txt $HOME "$HOME/x" \${HOME}/y a\\ b ''`, "ls"],
    ["find . -name x -exec ls {} \\;", "find"],
    ["cd app && npm test|grep ok", "npm grep"],
    ["git status && rm x", "git rm"],
    ["gitk; /usr/bin/git", "gitk /usr/bin/git"],
    ["cd .. && ./git", "./git"],
    ["bin/git", "bin/git"],
  ])("%j needs %j", (line, words) => {
    expect(coverageOf(line, "posix")?.words.join(" ")).toBe(words);
  });

  // biome-ignore format: one line for each kind
  test.each([
    "git log $(rm x)", "git log `rm x`", 'git log "$(rm x)"', 'git log "`rm x`"', "git log <(rm x)", "git $((1))",
    `git \${a:-b}`, `git \${a=b}`, `git \${a@P}`, `git \${a[0]}`, "git $[1]", "git $1", "git $@", 'git "$\\\n(rm x)"',
    "git log > ~/.bashrc", "git log >>x", "git <x", "git <<E\nx\nE", "git <<<x", "git >&x", "git >&2", "git &>/dev/null",
    "git >/dev/null/../x", "git >/dev/nullx", "git 10>/dev/null", "git {a}>/dev/null", "git 2>&1x", ">/dev/null git",
    "PATH=. git", "a=b", "export PATH=.", "eval git", ". ./x", "exec git", "command git",
    "git status\nrm x", "git status\r", "git # x", "#!/bin/sh\ngit", "git &", "git & rm x", "git |& rm", "! git", "time git",
    "(git)", "{ git; }", "git() { rm x; }", "if git; then git; fi", "[[ a ]]", "git; fi", "git )",
    "$git", "g*t", "'git'", "\\git", "~/git", "-git", "gi\\\nt",
    "git $'a'", 'git $"a"', "git {a,b}", "git {Z..a}", "git @(a)", 'git "中\\"; rm x; \\""', "git '\x01'",
    "", " ", ";", "cd ..", "git 'a", 'git "a', "git \\", "git &&", "git |", "git ;; git", "&& git",
  ])("%j always asks", (line) => {
    expect(coverageOf(line, "posix")).toBeNull();
  });

  test("is covered up to the limit of its length", () => {
    const line = "git ".padEnd(MAX_COVERED_LINE_CHARS, "a");
    expect([coverageOf(line, "posix"), coverageOf(`${line}a`, "posix")]).toEqual([{ words: ["git"] }, null]);
  });

  test.each(["(", "$(", "$((", "${a:-", '"$(', "{ ", "{a,", "[", "$a", "`", "if ", "((", "[[ ( ", "@("])(
    "made of %j over and over asks, and neither throws nor hangs",
    (piece) => {
      const run = piece.repeat((MAX_COVERED_LINE_CHARS - 8) / piece.length);
      expect([coverageOf(`${run}'`, "posix"), coverageOf(`git ${run}(`, "posix")]).toEqual([null, null]);
    },
  );
});

describe("a cmd line", () => {
  test("is covered when it is one plain command", () => {
    expect(coverageOf("git add src\\a.ts --chmod=+x", "cmd")).toEqual({ words: ["git"] });
  });

  // biome-ignore format: a table reads better than a column
  test.each([
    "git & del x", "git | more", "git > x", "git %A%", "git !A!", "git ^a", 'git "a"', "git (a)", "git\ndel x",
    ".\\git", "@git", "DEL x", "echo.x", "",
  ])("%j always asks", (line) => {
    expect(coverageOf(line, "cmd")).toBeNull();
  });
});

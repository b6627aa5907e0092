import { test } from "vitest";
import { systemProgram } from "./system.ts";

const ASKS = `sh -c 'echo first; printf "name: "; read a; printf "town: "; read b; echo "$a of $b"; exit 6'`;
const WHOLE = "first\nname: ann\ntown: rome\nann of rome";
const COMMITS = Array.from({ length: 30 }, (_, at) => `git commit -q --allow-empty -m change-${at}`);

/** The files of a home with a script that makes a long history, and a pager that shows that it has run. */
export const GIT_HOME = {
  ".gitconfig": "[user]\nname = A\nemail = a@example.com\n[core]\npager = sed s/^/configured:/\neditor = vi\n",
  "history.sh": ["git init -q", ...COMMITS].join("\n"),
};

/** What `run` promises of a command's result in every shell. `start(context, options)` gives one. */
export function resultPromises(start) {
  test.for(["the same", "another"])("answers from %s handle do not abort a run", async (which, context) => {
    const shell = await start(context);
    const other = which === "another" ? await shell.terminal.reattachSession(shell.id) : shell;
    const running = shell.run(ASKS);
    await shell.waitFor({ text: /^name:/m });
    context.expect(await other.submit("ann")).toMatchObject({ text: "town:", reason: "input" });
    context.expect(await other.submit("rome")).toMatchObject({ text: "ann of rome", exitCode: 6 });
    context.expect(await running).toEqual({ output: WHOLE, exitCode: 6, cwd: shell.home });
  });

  test("after a question, the error has the output so far and continueTurn has all of it", async (context) => {
    const shell = await start(context);
    const error = await shell.run(ASKS, { interactive: false }).catch((caught) => caught);
    context.expect(error).toMatchObject({ reason: "wants-input", data: { output: "first\nname: " } });
    await shell.submit("ann");
    await shell.submit("rome");
    context.expect(await shell.continueTurn()).toMatchObject({ text: WHOLE, exitCode: 6, reason: "mark" });
    await shell.submit("echo later");
    context.expect(await shell.continueTurn()).toMatchObject({ text: "later", exitCode: 0 });
  });

  test("a command that ends the shell gives its output and the shell's code", async (context) => {
    const shell = await start(context);
    context.expect(await shell.run("echo bye; exit 3")).toEqual({ output: "bye", exitCode: 3, cwd: shell.home });
  });

  test("a command has no pager unless it names one, and the person keeps theirs", async (context) => {
    const shell = await start(context, { files: GIT_HOME });
    await shell.run("sh history.sh");
    context.expect(await shell.output("git log")).toMatch(/^commit .*change-29\n.*change-0$/s);
    const last = "log -1 --format=%s";
    context.expect(await shell.output(`git -c 'core.pager=sed s/^/named:/' ${last}`)).toBe("named:change-29");
    await shell.run("echo off");
    context.expect((await shell.submit(`git ${last}`)).text).toBe("configured:change-29");
    context.expect((await shell.submit("env | grep -c '[A-Z]_PAGE[R]=cat'")).text).toBe("0");
  });

  test.skipIf(!systemProgram("man"))("a manual comes whole", async (context) => {
    const page = `.TH LONG 1\n.SH NAME\nlong\n${".PP\nmore\n".repeat(60)}.SH LAST\nend\n`;
    const shell = await start(context, { files: { "long.1": page } });
    context.expect(await shell.output("man ./long.1")).toMatch(/^LONG\(1\).*^NAME$.*^LAST$/ms);
  });
}

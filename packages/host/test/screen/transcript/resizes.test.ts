import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { mockSpawn } from "../../../../../test/support/driving.ts";
import { startShell } from "../../../../../test/support/shells.ts";
import { checkRandomResizes, expectExactText, runAmongResizes } from "./resizing-shell.ts";

const words = (count, from = 0, gap = " ") => Array.from({ length: count }, (_, n) => `w${from + n + 1000}`).join(gap);
const lines = (count, gap) => Array.from({ length: count }, (_, n) => `${words(28, 28 * n, gap)}\n`).join("");

test("run and read give each word exactly once among random resizes", () => checkRandomResizes(25));

test.for([
  ["a line that ends at the edge", ["x".repeat(80), [80, 10], "y\n"]],
  ["a line taller than the screen", [words(900), [33, 5], words(900), [150, 40], "\n", [61, 24]]],
  ["a screen that no longer fits the scrollback", [[200, 50], lines(50), [2, 3], "end\n"]],
  ["a wide character on the new edge", ["a漢字漢字", [4, 24], "漢b\n", [80, 24]]],
  ["a byte order mark", ["\ufeffone\n\ufeff", [40, 5], "two\ufeff\n"]],
])("the text is exact with %s", ([, steps]) => expectExactText([80, 24], steps));

test.for([
  ["is erased", [words(12), [20, 24], "\r\x1b[Kdone\n"], "done"],
  ["is written again", [words(12), [20, 24], `\r${words(12)}\n`], words(12)],
  ["is followed by an erasure", [words(12), [20, 24], "\x1b[K!\n"], `${words(12)}!`],
])("what a resize cut off a line that %s is right", async ([, steps, text]) => {
  expect(await runAmongResizes([80, 24], steps)).toMatchObject({ run: text, all: `go\n${text}\n` });
});

test.for([
  [30, 10],
  [200, 50],
  [200, 5],
])("the text around a full-screen program is exact after a resize to %i by %i", async (size) => {
  const steps = [lines(30, "\t"), "\x1b[?1049h\x1b[Hfull screen", size, "\x1b[?1049lafter\n"];
  const text = `${lines(30, "\t")}after`;
  expect(await runAmongResizes([80, 24], steps)).toMatchObject({ run: text, read: `${text}\n` });
});

test("a resize keeps the colours", async () => {
  const { handle, channel } = await mockSpawn({ cols: 10, rows: 2 });
  await channel.emit("\x1b[31;4:3mredredredred\x1b[0m\r\n\x1b[44mblue\x1b[0m");
  const spans = async () => (await handle.getScreen({ styles: true })).spans;
  const before = await spans();
  await handle.resize(5, 2);
  await handle.resize(10, 2);
  expect(await spans()).toEqual(before);
});

describe("in a real shell", { concurrent: true }, () => {
  const PAUSE = "until [ -e resume ]; do sleep 0.05; done";
  const resume = ({ home }) => writeFileSync(join(home, "resume"), "");
  const transcriptOf = async ({ terminal, id }) => (await terminal.reattachSession(id, { includeEnded: true })).read();

  test.for([
    [120, " ", ""],
    [200, " ", ""],
    [50, "\t", `${words(30)} `],
    [120, "\t", `${words(30)}\t`],
  ])("run and read are exact across a resize to %i columns, with %j", async ([cols, gap, unfinished], context) => {
    const text = `${lines(30, gap)}ready\n${unfinished}`;
    const shell = await startShell(context, "bash", { files: { text } });
    const result = shell.run(`cat text; ${PAUSE}; echo end`);
    await context.expect.poll(async () => (await transcriptOf(shell)).text, { timeout: 30_000 }).toContain(text);
    await shell.resize(cols, 24);
    resume(shell);
    context.expect((await result).output).toBe(`${text}end`);
    await shell.kill();
    context.expect((await transcriptOf(shell)).text.split(`${text}end\n`)).toHaveLength(2);
  });

  test("submit's text is exact across a resize", async (context) => {
    const shell = await startShell(context, "bash", { args: ["--restricted"], files: { text: lines(30, "\t") } });
    const turn = shell.submit(`cat text; ${PAUSE}; echo end`, { until: /^end$/m });
    await shell.waitFor({ text: "w1839" });
    await shell.resize(200, 30);
    resume(shell);
    context.expect((await turn).text).toBe(`${lines(30, "\t")}end`);
  });

  test.for([40, 150])("a line that is being edited is read once after a resize to %i", async (cols, context) => {
    const shell = await startShell(context, "bash");
    await shell.run("echo before");
    await shell.write(`: ${words(20)}`);
    await shell.waitFor({ text: "w1019" });
    const { seq } = await transcriptOf(shell);
    await shell.resize(cols, 24);
    await context.expect.poll(() => shell.getOutput({ since: seq }), { timeout: 30_000 }).toContain("w1019");
    await shell.write("; echo af''ter\r");
    await shell.waitFor({ text: "after" });
    context.expect((await transcriptOf(shell)).text).toContain(`\nbefore\n$ : ${words(20)}; echo af''ter\nafter\n`);
  });

  test("a byte order mark is kept", async (context) => {
    const shell = await startShell(context, "bash", { files: { text: "\ufeffa,b\n" } });
    context.expect(await shell.output("cat text")).toBe("\ufeffa,b");
    context.expect((await shell.submit("cat text")).text).toBe("\ufeffa,b");
    context.expect(await shell.getOutput()).toContain("\ufeffa,b");
  });
});

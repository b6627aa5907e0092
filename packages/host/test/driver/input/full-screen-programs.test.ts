import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { exitOf } from "../../../../../test/support/driving.ts";
import { realTerminal } from "../../../../../test/support/real-programs.ts";
import { systemProgram } from "../../../../../test/support/system.ts";
import { tempFolder } from "../../../../host-node/test/support/local-sessions.ts";

const [vim, fzf, htop, python] = ["vim", "fzf", "htop", "python3"].map((name) => systemProgram(name));
const start = (program, args, options) => realTerminal().spawn(program, { args, env: { LANG: "C.UTF-8" }, ...options });

/** The text of each row that has a span for which `isLit` holds. */
async function litRows(handle, isLit) {
  const { spans } = await handle.getScreen({ styles: true });
  const lit = spans.map((row) => row.filter(isLit).map(({ text }) => text));
  return lit.map((texts) => texts.join("").trim()).filter(Boolean);
}

test.skipIf(!vim)("vim is edited by keys and the mouse, and :wq quits it", async () => {
  const file = join(tempFolder(), "notes.txt");
  writeFileSync(file, Array.from({ length: 99 }, (_, line) => `row ${line + 1} 漢字 end${line + 1}\n`).join(""));
  const handle = await start(vim, ["--clean", "-n", "-c", "set mouse=a ttymouse=sgr scrolloff=0", file]);
  await handle.waitFor({ text: "end1" });
  await handle.scroll(2);
  await handle.waitFor({ gone: /end6$/m });
  await handle.click("end12");
  await handle.type("ve");
  await expect.poll(() => litRows(handle, ({ bg, inverse }) => bg || inverse)).toEqual(["end1"]);
  await handle.type("cnew");
  await handle.key("escape");
  await handle.type(":wq\n");
  expect(await exitOf(handle)).toBe(0);
  expect(readFileSync(file, "utf8")).toContain("\nrow 12 漢字 new\nrow 13");
});

test.skipIf(!fzf)("fzf's selected row shows in its style, and follows keys, the wheel and a click", async () => {
  const handle = await start("sh", ["-c", `printf 'apple\\nbanana\\ncherry\\n' | ${fzf} --reverse --pointer ' '`]);
  const selected = () => litRows(handle, ({ bold, bg }) => bold && bg !== undefined);
  await expect.poll(selected).toEqual(["apple"]);
  await handle.key("down");
  await expect.poll(selected).toEqual(["banana"]);
  await handle.scroll(-1, { x: 4, y: 3 });
  await expect.poll(selected).toEqual(["apple"]);
  await handle.click("cherry");
  await expect.poll(selected).toEqual(["cherry"]);
  await handle.type("ban");
  await handle.waitFor({ gone: "cherry" });
  await handle.key("enter");
  expect([await exitOf(handle), (await handle.read()).text]).toEqual([0, "banana\n"]);
});

test.skipIf(!htop)("htop is sorted and quit by clicks, and its search is typed", async () => {
  const handle = await start(htop, ["--readonly", "--pid", String(process.pid)], { cols: 120 });
  const sortedBy = () => litRows(handle, ({ text, bg }) => bg === 6 && /[▽△]/.test(text));
  await expect.poll(sortedBy).toEqual(["CPU%▽"]);
  await handle.click("MEM%");
  await expect.poll(sortedBy).toEqual(["MEM%▽"]);
  await handle.key("f3");
  await handle.type("no such name");
  await handle.waitFor({ text: "Search: no such name" });
  await handle.key("escape");
  await handle.click("Quit");
  expect(await exitOf(handle)).toBe(0);
});

test.skipIf(!python)("a curses program has drawn its answer to each input once it has settled", async () => {
  const handle = await start(python, [
    fileURLToPath(new URL("../../../../../examples/tui-test/picker.py", import.meta.url)),
  ]);
  await handle.waitFor({ text: "damson" });
  const { spans } = await handle.getScreen({ styles: true });
  expect(spans[0][0]).toMatchObject({ x: 0, text: "Fruit", fg: 2, bold: true, underline: true });
  for (const [act, selected] of [
    [() => handle.key("down"), "banana"],
    [() => handle.click("damson"), "damson"],
    [() => handle.scroll(-3), "apple"],
    [() => handle.click({ x: 3, y: 4 }), "cherry"],
  ]) {
    await act();
    await handle.settled();
    expect(await litRows(handle, ({ inverse }) => inverse)).toEqual([selected]);
  }
  await handle.key("enter");
  await handle.waitFor({ output: "picked cherry" });
});

test("Ctrl-C interrupts a command although another left kitty's keys on", async () => {
  const handle = await start("sh", ["-c", String.raw`printf '\033[>1ugo'; exec sleep 1000`]);
  await handle.waitFor({ text: "go" });
  await handle.key("ctrl+c");
  expect(await exitOf(handle)).toBeNull();
});

import { describe, expect, test } from "vitest";
import { answerRounds, expectAnswers, many, plain, spawnReal, startMenus } from "../../../../../test/support/menus.ts";
import { systemProgram } from "../../../../../test/support/system.ts";

const git = systemProgram("git");
const drinks = [{ name: "tea" }, { name: "milk", description: "Cold" }, { name: "cache" }];
const refusal = { code: "busy", reason: "menu" };

async function asked(starting) {
  const handle = await starting;
  await handle.waitFor({ prompt: true }, { timeoutMs: 15_000 });
  return handle;
}
const script = (text, options) => asked(spawnReal("bash", ["-c", text], options));
const inFolder = (text) => script(`cd "$(mktemp -d)"; trap 'rm -rf "$PWD"' EXIT; ${text}`, { cols: 80 });
const prints = (handle, output) => handle.waitFor({ output });

test.each(["toggle", "enquirer toggle"])("%s refuses text, and is answered both ways", async (library) => {
  const handle = await asked(startMenus(library, [plain[2], plain[0]], [0, 1]));
  expect(await handle.getPrompt()).toMatchObject({ question: "Round 0, then?", options: ["No", "Yes"], selected: 0 });
  await expect(handle.submit("No")).rejects.toMatchObject(refusal);
  expect(await handle.answerPrompt("Yes")).toBe("Yes");
  await expect.poll(() => handle.getPrompt()).toMatchObject({ question: "Round 1, then?", selected: 1 });
  expect(await handle.answerPrompt("No")).toBe("No");
  await expectAnswers(handle, [1, 0]);
});

describe.each(["inquirer", "clack", "enquirer", "prompts"])("the tick boxes of %s", (library) => {
  test("refuse text, and end with exactly the chosen ones ticked", async () => {
    const handle = await asked(startMenus(`${library} boxes`, drinks, [[1], [0]]));
    const options = ["tea", expect.stringMatching(/^milk/), "cache"];
    expect(await handle.getPrompt()).toMatchObject({ question: "Round 0, then?", options, checked: [1] });
    await expect(handle.submit("cache")).rejects.toMatchObject(refusal);
    expect(await handle.answerPrompt(["tea", 2])).toEqual(["tea", "cache"]);
    await expect.poll(() => handle.getPrompt()).toMatchObject({ question: "Round 1, then?", checked: [0] });
    expect(await handle.answerPrompt("milk")).toBe("milk");
    await expectAnswers(handle, [0, 2, 1]);
  });

  test("are ticked and cleared out of view", async () => {
    const handle = await asked(startMenus(`${library} boxes`, many, [[10]]));
    expect(await handle.answerPrompt(["Item 2", "Item 12"])).toEqual(["Item 2", "Item 12"]);
    await expectAnswers(handle, [1, 11]);
  });
});

test.each(["inquirer", "clack", "ink", "prompts"])(
  "scrolls %s to an option, but not to a missing one",
  async (library) => {
    const handle = await asked(startMenus(library, many, [0]));
    expect((await handle.getPrompt()).options).not.toContain("Item 12");
    await expect(handle.answerPrompt("Item 13")).rejects.toMatchObject({ code: "invalid" });
    const { options, selected } = await handle.getPrompt();
    expect(options[selected]).toBe("Item 1");
    expect(await handle.answerPrompt(/12$/)).toBe("Item 12");
    await expectAnswers(handle, [11]);
  },
);

describe.each([
  ["dialog", systemProgram("dialog")],
  ["whiptail", systemProgram("whiptail")],
])("%s", (_, program) => {
  const dialog = (args) => script(`got=$(${program} ${args} 3>&1 1>&2 2>&3); echo "got" $got "with $?"`);
  const items = "a Tea b Milk c Jam d Oil e Salt f Rice g Soap";

  test.skipIf(!program)("--menu gives its items, and scrolls", async () => {
    const handle = await dialog(`--menu "To buy" 11 40 3 ${items}`);
    const prompt = await handle.getPrompt();
    expect(prompt).toMatchObject({ question: "To buy", selected: 0 });
    expect(prompt.options.slice(0, 3)).toEqual(["a Tea", "b Milk", "c Jam"]);
    await expect(handle.submit("Milk")).rejects.toMatchObject(refusal);
    expect(await handle.answerPrompt("Rice")).toBe("f Rice");
    await prints(handle, "got f with 0");
  });

  test.skipIf(!program)("--menu of two is read by its colours", async () => {
    const handle = await dialog('--default-item b --menu "To buy" 10 40 2 a Tea b Milk');
    expect(await handle.getPrompt()).toMatchObject({ options: ["a Tea", "b Milk"], selected: 1 });
    await handle.answerPrompt(0);
    await prints(handle, "got a with 0");
  });

  test.skipIf(!program).each([
    ["--separate-output --checklist", ["Tea", "Jam"], "a c"],
    ["--radiolist", ["Jam"], "c"],
  ])("%s ends with the chosen boxes ticked", async (kind, choices, got) => {
    const handle = await dialog(`${kind} "To buy" 12 40 3 a Tea off b Milk on c Jam off`);
    expect(await handle.getPrompt()).toMatchObject({ options: ["a Tea", "b Milk", "c Jam"], checked: [1] });
    await handle.answerPrompt(choices);
    await prints(handle, `got ${got} with 0`);
  });

  test.skipIf(!program)("--yesno is still read as its buttons", async () => {
    const handle = await dialog(String.raw`--yesno "One\nTwo\nGo on?" 10 40`);
    expect((await handle.getPrompt()).options).toEqual(["Yes", "No"]);
    await handle.answerPrompt("No");
    await prints(handle, "got with 1");
  });
});

test.skipIf(!git)("answers git add -p", async () => {
  const handle = await inFolder("git init -q; echo 1 >a; git add a; echo 2 >a; git add -p; echo staged $(git show :a)");
  expect((await handle.getPrompt()).options.slice(0, 4)).toEqual(["Yes", "No", "q", "a"]);
  expect(await handle.answerPrompt("y")).toBe("Yes");
  await prints(handle, "staged 2");
});

test.skipIf(!git)("answers git clean -i", async () => {
  const handle = await inFolder('git init -q; touch a; git clean -i; echo "left [$(ls)]"');
  const options = ["clean", "filter by pattern", "select by numbers", "ask each", "quit", "help"];
  expect(await handle.getPrompt()).toMatchObject({ question: "What now>", options });
  await handle.answerPrompt("clean");
  await prints(handle, "left []");
});

test("answers rm -i", async () => {
  const handle = await inFolder('touch a b; rm -i a b; echo "left [$(ls)]"');
  expect(await handle.answerPrompt("No")).toBe("No");
  await expect.poll(async () => (await handle.getPrompt())?.question).toMatch(/^rm: .*b.\?$/);
  await handle.answerPrompt("Yes");
  await prints(handle, "left [a]");
});

test.each([
  [String.raw`1) Tee\n2) Milch\nAuswahl: `, ["Tee", "Milch"], "2"],
  [String.raw`1. thé\n2. lait\n\nVotre choix : `, ["thé", "lait"], "2"],
  [String.raw`[a] Add\n[d] Delete\n[q] Quit\nAktion: `, ["Add", "Delete", "Quit"], "d"],
  [String.raw`1) tea\nq) quit\nWhat now> `, ["tea", "quit"], "q"],
  ["Fortfahren? [j/N] ", ["j", "n"], "n"],
  ["Продолжить? [Д/н] ", ["д", "н"], "н"],
  ["Go to [j,J,q]? ", ["j", "J", "q"], "J"],
])("reads and answers %s", async (text, options, typed) => {
  const handle = await script(`printf '${text}'; read -r line; echo "got $line."`);
  expect((await handle.getPrompt()).options).toEqual(options);
  expect(await handle.answerPrompt(options[1])).toBe(options[1]);
  await prints(handle, `got ${typed}.`);
});

const handMade = (pointer) => String.raw`stty -icanon -echo; at=0; names=(Yes No Later)
for round in 1 2; do
  while printf '\e[H\e[JGo on?\n'; do
    for i in 0 1 2; do if ((i == at)); then echo "${pointer} ${"$"}{names[i]}"; else echo "  ${"$"}{names[i]}"; fi; done
    read -rsn1 key; [[ $key ]] || break
    read -rsn2 key; if [[ $key == '[B' ]]; then ((at++)); else ((at--)); fi
  done
  all+=$at
done; stty sane; echo "got $all."`;

test.each(["▷", ">", "*"])("a menu with %s and a visible cursor takes no text, and can ask twice", async (pointer) => {
  const handle = await script(handMade(pointer));
  await expect(handle.submit("hello there")).rejects.toMatchObject(refusal);
  expect(await handle.answerPrompt("No")).toBe("No");
  await expect.poll(() => handle.getPrompt()).toMatchObject({ options: ["Yes", "No", "Later"], selected: 1 });
  await handle.answerPrompt("Later");
  await prints(handle, "got 12.");
});

test("a label that Ink wraps beside a short one is still one option", () =>
  answerRounds(
    "ink",
    [plain[0], { name: "Copy every file to the shared folder of Sales and Legal" }, plain[2]],
    [[0, 2]],
  ));

test("a REPL's prompt above indented output is no menu", async () => {
  const handle = await spawnReal(process.execPath, [], { cols: 120, env: { NODE_REPL_HISTORY: "" } });
  const turn = await handle.submit('console.log("  one"), await new Promise((done) => setTimeout(done, 500, 6 * 7))');
  expect([turn.prompt ?? null, turn.text]).toEqual([null, expect.stringContaining("42")]);
});

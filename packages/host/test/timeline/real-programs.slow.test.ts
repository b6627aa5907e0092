import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { sshProvider } from "@pstdio/host-node/ssh";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { entriesOf, keyboardOn, storyOf } from "../../../../test/support/timeline.ts";
import { hostOn, stateFolder } from "../../../host-node/test/support/background.ts";
import { farMachine } from "../../../host-node/test/support/far.ts";
import { tempFolder } from "../../../host-node/test/support/local-sessions.ts";
import { bwrap } from "../../../host-node/test/support/sandboxes.ts";
import { sshd, startSshd } from "../../../host-node/test/support/sshd.ts";
import { keptLog } from "../../../host-node/test/support/stores.ts";

const places = {
  locally: () => ({}),
  "through the keeper": () => ({ isBackground: true }),
  "in the sandbox": (skip) => (bwrap ? { provider: sandboxProvider({ root: tempFolder() }) } : skip()),
  async "over SSH"(skip) {
    if (!sshd) skip();
    const server = await startSshd();
    const provider = sshProvider(server.options);
    onTestFinished(() => provider.dispose().then(server.stop));
    return { provider };
  },
  async "in a far keeper"(skip) {
    if (!sshd) skip();
    const machine = await farMachine({});
    return { provider: machine.provider(), isBackground: true, farState: join(machine.folder, "state") };
  },
};

async function start(place = "locally", skip = undefined) {
  const { provider, isBackground, farState } = await places[place](skip);
  const stateDir = stateFolder();
  const { lines, logger } = keptLog();
  const grant = { appId: "app", capabilities: isBackground ? ["terminal", "background"] : ["terminal"] };
  const open = () => hostOn(stateDir, { provider, logger, approver: () => "once" }, grant);
  const { host, terminal } = open();
  const desk = createTerminalClient(host.connect({ appId: "desk", capabilities: ["operator"] }).peer).terminal;
  return { host, terminal, desk, open, lines, folders: farState ? [stateDir, farState] : [stateDir] };
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .map((each) => readFileSync(join(each.parentPath, each.name), "latin1"))
    .join("\n");

async function typeKeys(keyboard, keys) {
  for (const key of keys) await keyboard.write(key);
}

test.for(Object.keys(places))("who did what outlasts a restart, %s", async (place, { skip }) => {
  const { host, terminal, desk, open } = await start(place, skip);
  const shell = await terminal.spawn("bash", { args: ["--norc"], env: { TOKEN: "x" } });
  await shell.waitFor({ input: true });
  if (place === "over SSH") await shell.run("true").catch(() => shell.adoptShell());
  const from = (await entriesOf(shell)).length;
  await shell.run("(exit 3)");
  await shell.submit("echo submitted");
  const keyboard = keyboardOn(desk, shell.id);
  await typeKeys(keyboard, "fals3\x7fe\r");
  await expect.poll(() => storyOf(shell)).toContain("command desk*: false (1)");
  await shell.waitFor({ input: true });
  await shell.submit("select x in apple pear; do break; done");
  await shell.answerPrompt("pear");
  await shell.waitFor({ input: true });
  await shell.resize(90, 20);
  await shell.kill();
  keyboard.dispose();
  const story = await storyOf(shell);
  expect([story[0], ...story.slice(from)]).toEqual([
    "approval app: bash --norc",
    "run app: (exit 3) (3)",
    "submit app: echo submitted (0)",
    "command desk*: false (1)",
    "submit app: select x in apple pear; do break; done (0)",
    "answer app: pear",
    "resize app: 90x20",
    "signal app: SIGHUP",
  ]);
  const [run, next] = (await entriesOf(shell)).slice(from);
  expect(run.seq < run.endSeq && run.endSeq <= next.seq).toBe(true);
  await host.dispose();
  expect(await storyOf(await open().terminal.reattachSession(shell.id, { includeEnded: true }))).toEqual(story);
});

test.for(Object.keys(places))("no secret is stored, however it is sent, %s", async (place, { skip }) => {
  const { terminal, desk, lines, folders } = await start(place, skip);
  const script = 'stty -echo; n=0; while printf "Password $((n+=1)): " && read -r x; do echo; done';
  const handle = await terminal.spawn("bash", { args: ["-c", script], env: { TOKEN: "hunter-variable" } });
  const keyboard = keyboardOn(desk, handle.id);
  const ways = [
    (secret) => handle.submit(secret),
    (secret) => handle.write(`${secret}\r`),
    (secret) => handle.paste(secret).then(() => handle.key("enter")),
    (secret) => handle.type(`${secret}\n`),
    (secret) => Promise.all([...secret, "enter"].map((key) => handle.key(key))),
    (secret) => typeKeys(keyboard, `${secret}\r`),
    (secret) => keyboard.write(`\x1b[200~${secret}\x1b[201~`).then(() => keyboard.write("\r")),
    // A secret that the screen shows for another reason is not confirmed either.
    () => handle.submit("Password"),
  ];
  for (const [at, send] of ways.entries()) {
    await handle.waitFor({ text: `Password ${at + 1}:` });
    await send(`hunter${"z".repeat(at)}`);
  }
  await handle.waitFor({ text: `Password ${ways.length + 1}:` });
  await handle.kill();
  keyboard.dispose();
  const result = await terminal.exec("cat; printenv TOKEN", {
    input: "hunter-input",
    env: { TOKEN: "hunter-variable" },
  });
  expect(result.output).toBe("hunter-inputhunter-variable\n");

  expect((await storyOf(handle)).slice(1, -1)).toEqual([
    ...["submit app", "input app", "input app", "input app", "input app"],
    ...["input desk*", "input desk*", "submit app"],
  ]);
  const results = [await entriesOf(handle), await terminal.execHistory(), await terminal.exportSession(handle.id)];
  const everything = [...folders.map(filesIn), ...lines, JSON.stringify(results)].join("\n");
  expect(everything).toContain("printenv TOKEN");
  expect(everything).not.toContain("hunter");
});

test.for(["bash", "zsh", "fish", "dash"])("%s gives a typed command its exit code", async (name, { skip }) => {
  if (!systemProgram(name)) skip();
  const { terminal } = await start();
  const home = tempFolder();
  // Without this folder, fish fills it in the background.
  mkdirSync(join(home, ".local/share/fish/generated_completions"), { recursive: true });
  const shell = await terminal.spawn(name, { args: name === "zsh" ? ["-f"] : [], env: { HOME: home }, cwd: home });
  const ran = async (line, send) => {
    await shell.waitFor({ input: true });
    await send();
    await expect.poll(async () => (await storyOf(shell)).at(-1).replace(/\n +/, "\n")).toBe(line);
  };
  await ran("command app: false (1)", () => shell.write("false\r"));
  if (name !== "dash") await ran("command app: false (1)", () => shell.key("up").then(() => shell.key("enter")));
  await ran("run app: echo a\necho b (0)", () => shell.run("echo a\necho b"));
  const long = `echo ${"word ".repeat(40)}end`;
  await ran(`run app: ${long} (0)`, () => shell.run(long));
  if (name === "dash") return;
  await ran("command app: true 3 (0)", () => shell.write("true 1\rfalse 2\rtrue 3\r"));
  expect((await storyOf(shell)).slice(-3, -1)).toEqual(["command app: true 1 (0)", "command app: false 2 (1)"]);
  await shell.write("sh -c 'echo $((6*7)); exec sleep 100'\r");
  await shell.waitFor({ text: /^42$/m });
  await expect
    .poll(() =>
      shell.signal("SIGTERM").then(
        () => true,
        () => false,
      ),
    )
    .toBe(true);
  await expect
    .poll(async () => (await storyOf(shell)).slice(-2))
    .toEqual([expect.stringMatching(/100' \(143\)$/), "signal app: SIGTERM"]);
});

test.for([
  ["plain", "echo root\r", "command app: echo root (0)"],
  ["edited", "echo x\x17root\r", "command app (0)"],
])("a password is not taken for the %s command typed ahead that ends with it", async ([, keys, last]) => {
  const { terminal } = await start();
  const cwd = tempFolder();
  const shell = await terminal.spawn("bash", { args: ["--norc"], cwd });
  await shell.waitFor({ input: true });
  await shell.write("read -sp 'Word: ' x; echo; echo taken; until [ -e go ]; do sleep 0.05; done\r");
  await shell.waitFor({ text: /^Word:/m });
  await shell.write("root\r");
  await shell.waitFor({ text: /^taken$/m });
  await shell.write(keys);
  await shell.waitFor({ text: /^echo root$/m });
  writeFileSync(join(cwd, "go"), "");
  await expect.poll(async () => (await storyOf(shell)).at(-1)).toBe(last);
  expect((await storyOf(shell))[2]).toBe("input app");
});

test("an adopted shell's last command ends with it, and is not given the outer shell's exit code", async () => {
  const { terminal } = await start();
  const shell = await terminal.spawn("bash", { args: ["--norc"] });
  await shell.submit("bash --norc");
  await shell.adoptShell();
  await shell.submit("exit 2");
  await expect.poll(() => storyOf(shell)).toContain("submit app: bash --norc (2)");
  await shell.write("\x04");
  await shell.waitFor({ exit: true });
  const inner = (await entriesOf(shell)).find(({ text }) => text === "exit 2");
  expect([inner.exitCode, inner.endSeq > inner.seq]).toEqual([undefined, true]);
});

test.skipIf(!systemProgram("vim"))("a person's keys in vim are an entry for each burst", async () => {
  const { terminal, desk } = await start();
  const vim = await terminal.spawn("vim", { args: ["-u", "NONE", "-N", "-n"], cwd: tempFolder() });
  await vim.waitFor({ text: "~" });
  const keyboard = keyboardOn(desk, vim.id);
  await typeKeys(keyboard, "ihello there");
  await vim.waitFor({ text: "hello there" });
  await keyboard.write("\x1b");
  await typeKeys(keyboard, ":q!");
  await vim.waitFor({ text: ":q!" });
  await keyboard.write("\r");
  await vim.waitFor({ exit: true });
  expect((await storyOf(vim)).slice(1)).toEqual(["input desk*: hello there", "input desk*: :q!"]);
});

test("a temporary shell's timeline is never on disk", async () => {
  const { terminal, folders } = await start();
  await terminal.exec("true");
  const shell = await terminal.spawnShell({ temporary: true });
  await shell.run("echo fleeting");
  expect(await storyOf(shell)).toContain("run app: echo fleeting (0)");
  expect(filesIn(folders[0])).not.toContain("fleeting");
});

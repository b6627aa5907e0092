import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, test, vi } from "vitest";
import { exitOf } from "../../../../../test/support/driving.ts";
import { systemProgram } from "../../../../../test/support/system.ts";
import { starter } from "../../../../../test/support/turns.ts";

const [python, fish, tmux] = ["python3", "fish", "tmux"].map((name) => systemProgram(name));
const reporter = fileURLToPath(new URL("../../../../../test/programs/reporter.mjs", import.meta.url));
const NO_PROBE = { without: ["probe"] };
const PROBES = [
  ["with the probe", {}],
  ["with only the terminal's modes, as on macOS", { without: ["processes"] }],
  ["with no probe", NO_PROBE],
];

// These tests mostly wait on programs that sleep.
vi.setConfig({ maxConcurrency: 8 });

const stateOf = (handle) =>
  new Promise((resolve) => {
    const stop = handle.onStateChange((state) => {
      stop();
      resolve(state);
    });
  });

describe.for(PROBES)("%s", { concurrent: true }, ([, probe]) => {
  test.for([
    ["a report", "report", "3000 plum"],
    ["a report that comes late, after an old one of idle", "report", "3000 plum 2500"],
    ["a hint on the screen", "screen", "3000 plum"],
    ["a hint in the title", "title", "3000 plum"],
  ])("%s carries a turn through silence", async ([, manner, line], context) => {
    const agent = await starter(context, { ...probe, busyWhen: ["esc to interrupt"] })("node", reporter, manner);
    await agent.waitFor({ input: true });
    context.expect((await agent.submit(line)).screen.lines).toContain("done plum");
  });

  test.skipIf(!python)("a REPL in Bash ends a turn at its prompt, and a sleep does not", async (context) => {
    const shell = await starter(context, probe)("bash");
    const { expect } = context;
    expect(await shell.submit("sleep 2.5; echo $((6 * 7))")).toMatchObject({ text: "42", reason: "mark" });
    expect((await shell.submit("python3 -q")).screen.lines).toContain(">>>");
    expect((await shell.submit("import time; time.sleep(1.5); 6 * 9")).text).toBe("54");
    expect((await shell.submit("exit()")).reason).toBe("mark");
  });

  test("only the mark ends run", async (context) => {
    const shell = await starter(context, probe)("bash");
    const command = String.raw`printf '\e]7501;state=done\a>>> '; sleep 1; echo end`;
    context.expect(await shell.run(command)).toMatchObject({ output: ">>> end", exitCode: 0 });
  });

  test.for([
    ["on the alternate screen", String.raw`\x1b[?1049hFiles Branches\r\n`],
    ["with its cursor hidden", String.raw`\x1b[?25l( ) plum\r\n(*) fig\r\n`],
  ])("a wait for input ends on the still screen of a program %s", async ([, picture], context) => {
    const code = `process.stdin.setRawMode(true).resume(); process.stdout.write("${picture}up")`;
    const start = starter(context, probe);
    const [alone, shell] = [await start("node", "-e", code), await start("bash")];
    await shell.paste(`node -e '${code}'`);
    await shell.key("enter");
    for (const handle of [alone, shell]) {
      await handle.waitFor({ text: /^up/m });
      context.expect((await handle.waitFor({ input: true })).lines).toContain("up");
    }
  });
});

describe.concurrent("a background child does not keep a turn open", () => {
  test.for([
    ["a sleeper", "'sleep', ['1000']"],
    ["a spinner", "'nice', ['sh', '-c', 'while :; do :; done']"],
    ["a shell that keeps starting programs", "'sh', ['-c', 'while sleep 0.05; do :; done']"],
  ])("in Node's REPL: %s", async ([, command], context) => {
    const node = await starter(context)("node");
    await node.submit(`void child_process.spawn(${command})`);
    context.expect(await node.submit("6 * 7")).toMatchObject({ text: "42", reason: "input" });
  });

  test.skipIf(!fish)("in fish", async (context) => {
    const shell = await starter(context)("fish", "--no-config");
    await shell.submit("sleep 1000 &");
    context.expect((await shell.submit("sleep 0.5; math 6 x 7")).screen.lines).toContain("42");
  });

  test.for(["exec 7< <(while :; do :; done)", "exec 7< <(while sleep 0.01; do :; done)"])(
    "in a Bash that starts with %s",
    async (bashrc, context) => {
      const shell = await starter(context, { bashrc })("bash");
      context.expect(await shell.run("true")).toMatchObject({ output: "", exitCode: 0 });
    },
  );
});

describe.concurrent("reading never delays input", () => {
  test.for([
    ["from a view", (handle) => handle.write("\x03")],
    ["by name", (handle) => handle.key("ctrl+c")],
  ])("a Ctrl-C %s passes a pending getPrompt, which then resolves", async ([, interrupt], context) => {
    const sleeper = await starter(context)("sh", "-c", "trap 'echo caught; read line' INT; sleep 30 & wait");
    await context.expect.poll(sleeper.isWaitingForInput).toBe(false);
    await sleeper.waitFor({ quietMs: 300 });
    const order = [];
    const prompt = sleeper.getPrompt().finally(() => order.push("prompt"));
    await interrupt(sleeper).then(() => order.push("interrupt"));
    context.expect([await prompt, order]).toEqual([null, ["interrupt", "prompt"]]);
    context.expect((await sleeper.getScreen()).lines[0]).toContain("caught");
  });

  const blockedFor = (ms) => `process.stdin.setRawMode(true).on("data", (bytes) => {
    console.log("read", JSON.stringify(String(bytes)));
    if (String(bytes) === "b") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});
  })`;

  test("an Enter waits until a blocked program has read the text, and is its own read", async (context) => {
    const program = await starter(context)("node", "-e", blockedFor(8000));
    await program.key("b");
    await program.paste("task");
    await program.key("enter");
    const { lines } = await program.waitFor({ text: "\\r" });
    context.expect(lines.slice(0, 3)).toEqual(['read "b"', 'read "task"', 'read "\\r"']);
  });

  test.for([
    ["by name", (handle) => handle.key("ctrl+c"), "aborted"],
    ["from a view", (handle) => handle.write("\x03"), "timeout"],
  ])("a Ctrl-C %s does not wait with that Enter, which is never sent", async ([, interrupt, code], context) => {
    const program = await starter(context)("node", "-e", blockedFor(1_000_000));
    await program.key("b");
    await program.paste("task");
    const enter = program.key("enter");
    await interrupt(program);
    await context.expect(enter).rejects.toMatchObject({ code });
  });
});

test.concurrent.skipIf(!tmux)("tmux is seen to read through its server", async (context) => {
  // Its own server, which goes when its one client does.
  const socket = join(tmpdir(), `tmux-${crypto.randomUUID()}`);
  const command = ["new", "PS1='$ ' exec sh", ";", "set", "destroy-unattached", "on"];
  const client = await starter(context)("tmux", "-S", socket, "-f", "/dev/null", ...command);
  await context.expect.poll(client.isWaitingForInput).toBe(true);
  const { screen, reason } = await client.submit("sleep 1.2; echo $((6 * 7))");
  context.expect([screen.lines[1], reason]).toEqual(["42", "input"]);
  await client.submit("exit");
  await exitOf(client);
});

describe.concurrent.skipIf(!python)("in Python", () => {
  test.for([
    ["import getpass; getpass.getpass()", "secret"],
    ["input('Name: ')", "text"],
    ["input('Which?\\n1. Plum\\n2. Fig\\nEnter a number: ')", "choice"],
  ])("%s wants %s", async ([code, wants], context) => {
    const program = await starter(context)("python3", "-c", code);
    await program.waitFor({ input: true });
    context.expect(await stateOf(program)).toMatchObject({ waiting: true, wants });
  });

  test("a report of work that is only printed does not hold the REPL's turn", async (context) => {
    const repl = await starter(context)("python3", "-q");
    context.expect((await repl.submit(String.raw`print("\x1b]7501;state=working\a")`)).reason).toBe("input");
  });

  test("a report of an end that is only printed does not end a turn", async (context) => {
    const repl = await starter(context)("python3", "-q");
    const line = String.raw`import time; print("\x1b]7501;state=done\a", end="", flush=True); time.sleep(1); 6 * 7`;
    context.expect((await repl.submit(line)).text).toBe("42");
  });
});

test("a turn has the frame that a busy program draws well after it has reported its end", async (context) => {
  const source = String.raw`const report = (state) => process.stdout.write("\x1b]7501;state=" + state + "\x07");
    process.stdin.on("data", () => {
      report("working");
      report("done");
      for (const until = Date.now() + 300; Date.now() < until; );
      console.log("the last row");
    });
    report("idle");`;
  const program = await starter(context)(process.execPath, "-e", source);
  context.expect((await program.submit("task")).text).toBe("the last row");
});

describe.concurrent.skipIf(!systemProgram("script"))("behind a relay with a terminal of its own", () => {
  test("a reader ends a turn, and a sleep does not", async (context) => {
    const shell = await starter(context)("bash");
    const asked = await shell.submit(`script -qc 'sleep 1.5; printf "Name: "; read name' /dev/null`);
    context.expect([asked.screen.lines[1], asked.reason]).toEqual(["Name:", "input"]);
  });
});

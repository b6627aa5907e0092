// With RECORD=1, each test that names a trace renews it.
import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { fixture } from "../../../../test/support/real-programs.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { inkAgent, starter } from "../../../../test/support/turns.ts";
import { sshd, startSshd } from "../../../host-node/test/support/sshd.ts";

const [python, ssh, tmux, zsh] = ["python3", "ssh", "tmux", "zsh"].map((name) => systemProgram(name));
const BLIND = ["probe", "foreground"];

// These tests mostly wait on programs that sleep.
vi.setConfig({ maxConcurrency: 12 });

const asks = (question) =>
  `require("readline").createInterface(process.stdin, process.stdout).question(${JSON.stringify(question)}, () => process.exit())`;
const answersLate = (redraw) => `const lines = require("readline").createInterface(process.stdin, process.stdout);
  lines.on("line", () => { ${redraw}; setTimeout(() => console.log("late"), 2000); }).prompt()`;

describe.for([
  ["kernel", []],
  ["blind", BLIND],
])("%s", { concurrent: true }, ([how, without]) => {
  const start = (context, trace, options) => starter(context, { without, trace: `${how}/${trace}`, ...options });
  const confident = how === "kernel" ? "input" : "quiet";

  test("a program that prints the same line again and again is not taken to be still", async (context) => {
    const script =
      "read task; yes | head -n 40; for each in $(seq 25); do sleep 0.1; echo y; done; printf 'end\\n$ '; read task";
    const program = await start(context, "same-lines")("sh", "-c", script);
    context.expect((await program.submit("task")).text).toMatch(/end$/);
  });

  test("Node's REPL ends a turn at its prompt, and not during a long await", async (context) => {
    const node = await start(context, "node")("node");
    context.expect(await node.submit("1+1")).toMatchObject({ text: "2", reason: confident });
    context.expect((await node.explain()).profile).toBe("node");
    const turn = await node.submit("await new Promise((go) => setTimeout(go, 12_000, 6 * 7))");
    context.expect(turn).toMatchObject({ text: "42", reason: confident });
  });

  test("Node's REPL ends a turn whose callback prints after the prompt, and still waits out the next", async (context) => {
    const node = await start(context, "node-callback")("node");
    context.expect((await node.submit("void Promise.resolve(6 * 7).then(console.log)")).screen.lines).toContain("> 42");
    const turn = await node.submit("await new Promise((go) => setTimeout(go, 3000, 6 * 8))");
    context.expect(turn.text).toContain("48");
  });

  test("Node's REPL ends each turn in its editor, which shows no prompt", async (context) => {
    const node = await start(context, "node-editor")("node");
    context.expect(await node.submit(".editor")).toMatchObject({ reason: "quiet" });
    context.expect(await node.submit("6 * 7")).toMatchObject({ reason: "quiet" });
    await node.key("ctrl+d");
    context.expect((await node.waitFor({ input: true })).lines).toContain("42");
  });

  test.skipIf(!python)("Python under Bash is waited for through a long silence", async (context) => {
    const shell = await start(context, "python-under-bash")("bash");
    await shell.submit("python3 -q");
    context.expect((await shell.submit("import time; time.sleep(12); 6 * 7")).text).toBe("42");
    context.expect((await shell.submit("exit()")).reason).toBe("mark");
  });

  test.for(["bash", ...(zsh ? ["zsh"] : [])])("%s ends its turns and runs at its marks", async (name, context) => {
    const shell = await start(context, name)(name);
    context.expect(await shell.submit("sleep 0.5; echo $((6 * 7))")).toMatchObject({ text: "42", reason: "mark" });
    context.expect(await shell.run("printf '>>> '; sleep 0.6; echo end")).toMatchObject({ output: ">>> end" });
    context.expect(await shell.run("(exit 3)")).toMatchObject({ exitCode: 3 });
  });

  test("an Ink program's turn lasts while it spins, computes or waits for a child", async (context) => {
    const agent = await start(context, "ink")("node", inkAgent);
    await agent.waitFor({ input: true });
    for (const way of ["spin", "compute", "child"])
      context.expect((await agent.submit(`${way} 600 ${way}ned`)).text).toContain(`done ${way}ned`);
  });

  test.for(["report", "screen", "title"])(
    "a %s that tells of work carries a turn through silence",
    async (manner, context) => {
      const agent = await start(context, `told-by-${manner}`, { busyWhen: ["esc to interrupt"] })(
        "node",
        fixture("reporter"),
        manner,
      );
      await agent.waitFor({ input: true });
      context.expect((await agent.submit("3000 plum")).screen.lines).toContain("done plum");
    },
  );

  test.skipIf(!tmux)("a shell in tmux is waited for through a long silence", async (context) => {
    const command = ["new", "PS1='$ ' exec sh", ";", "set", "destroy-unattached", "on", ";", "set", "status-right", ""];
    const client = await start(context, "tmux")("tmux", "-S", "socket", "-f", "/dev/null", ...command);
    await client.waitFor({ text: "$ " });
    context.expect((await client.submit("sleep 12; echo $((6 * 7))")).screen.lines[1]).toBe("42");
  });

  test.for([
    ["at-once", "lines.prompt()"],
    ["over-the-line", "process.stdout.write('\\x1b[A\\x1b[K'); lines.prompt()"],
  ])("a prompt that comes back %s with no answer is only a guess", async ([name, redraw], context) => {
    const program = await start(context, `prompt-${name}`)("node", "-e", answersLate(redraw));
    context.expect(await program.submit("task")).toMatchObject({ reason: "quiet" });
  });
});

describe("with the kernel's evidence", { concurrent: true }, () => {
  test.for([
    ["yes", "Carry on? (y) "],
    ["default", "entry point: (index.js) "],
    ["brackets", "Port: [8080] "],
    ["bare-default", "Name (pkg): "],
  ])("a Node program that asks with a %s is waiting once it is still", async ([name, question], context) => {
    const program = await starter(context, { trace: `kernel/question-${name}` })("node", "-e", asks(question));
    await program.waitFor({ input: true });
    context.expect(await program.explain()).toMatchObject({ phase: "waiting", evidence: "shape" });
  });

  test("Node's REPL is known by its prompt, so its turn needs no stillness", async (context) => {
    const shell = await starter(context, { trace: "kernel/node-under-bash" })("bash");
    await shell.submit("node");
    context.expect((await shell.submit("1+1")).text).toBe("2");
    context.expect(await shell.explain()).toMatchObject({ phase: "waiting", evidence: "prompt", profile: "node" });
    const building = await shell.submit('process.stdout.write("Building: "); await new Promise(() => {})');
    context.expect(building).toMatchObject({ text: "Building:", reason: "quiet" });
  });

  test("another Node program with the same prompt is not taken for the REPL", async (context) => {
    const program = await starter(context)("node", "-e", answersLate("lines.prompt()"));
    await program.waitFor({ input: true });
    context.expect(await program.explain()).toMatchObject({ evidence: "shape", profile: null });
  });
});

describe.skipIf(!sshd || !ssh)("on another machine", { concurrent: true }, () => {
  let server;
  beforeAll(async () => {
    server = await startSshd();
  });
  afterAll(() => server.stop());

  async function underSsh(context, trace, ...command) {
    const { host, port, username } = server.options;
    const quiet = "StrictHostKeyChecking=no UserKnownHostsFile=/dev/null LogLevel=error IdentitiesOnly=yes".split(" ");
    const options = [
      "-F",
      "/dev/null",
      "-i",
      server.userKey.path,
      "-p",
      String(port),
      ...quiet.flatMap((each) => ["-o", each]),
    ];
    return starter(context, { trace: `kernel/${trace}` })("ssh", "-t", ...options, `${username}@${host}`, ...command);
  }
  const SHELL = "PS1='$ ' exec sh";

  test("ssh is waited for through a long silence", async (context) => {
    const shell = await underSsh(context, "ssh-silence", SHELL);
    await shell.waitFor({ text: "$ " });
    context.expect((await shell.submit("sleep 14; echo end")).text).toBe("end");
  });

  test.for([
    ["label", "Building: "],
    ["dots", "Step 2 of 3 (cached): "],
  ])("a %s behind ssh is not taken for a question with confidence", async ([name, label], context) => {
    const shell = await underSsh(context, `ssh-${name}`, SHELL);
    await shell.waitFor({ text: "$ " });
    const { text, reason } = await shell.submit(`printf '${label}'; sleep 3; echo done`);
    context.expect([`${label}done`, "quiet"]).toContain(reason === "quiet" ? reason : text);
  });

  test.for([
    ["silent", "sleep 8; printf 'up\\n$ '; read line"],
    ["mid-line", "printf Loading...; sleep 4; printf '\\nup\\n$ '; read line"],
  ])("a wait for input outlasts a %s command, behind ssh and over SSH", async ([name, script], context) => {
    const { sshProvider } = await import("@pstdio/host-node/ssh");
    const provider = sshProvider(server.options);
    context.onTestFinished(() => provider.dispose());
    const handles = [
      await underSsh(context, `ssh-${name}`, script),
      await starter(context, { provider, cwd: null, trace: `blind/ssh-${name}` })("sh", "-c", script),
    ];
    const screens = await Promise.all(handles.map((handle) => handle.waitFor({ input: true })));
    for (const { lines } of screens) context.expect(lines).toContain("up");
  });
});

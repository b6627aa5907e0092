// One step of driving a program, from the call to its result.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createNodeHost, localTerminal, ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { folder, interleaved, isInstalled, medianTime, millisecondsOf, tmux } from "./measure.js";

const STEPS = 50;
const env = { HOME: folder };
const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import pexpect"]).status === 0);

/** The median time that pexpect takes for `line` in the REPL that the Python expression `repl` starts. */
function inPexpect(repl, line, setUp = "") {
  const script = `import statistics, sys, time
import pexpect
from pexpect import replwrap
repl, times = ${repl}, []
${setUp}
for _ in range(${STEPS}):
    began = time.perf_counter()
    repl.run_command("${line}")
    times.append((time.perf_counter() - began) * 1000)
print(statistics.median(times))`;
  return Number(execFileSync(python, ["-c", script], { env: { ...process.env, ...env } }));
}

/** pexpect sleeps for 50 ms before each line, unless it is told not to. */
const pexpects = (repl, line) => ({
  pexpect: python && (() => inPexpect(repl, line)),
  "pexpect with no delay": python && (() => inPexpect(repl, line, "repl.child.delaybeforesend = None")),
});

export async function* shell() {
  const terminal = localTerminal();
  const bash = await terminal.spawn("bash", { env });
  const times = await interleaved(5, {
    pstdio: () => medianTime(STEPS, () => bash.run("true")),
    ...pexpects("replwrap.bash()", "true"),
  });
  yield ['run("true") in Bash', "ms", times];
  await terminal.dispose();
}

export async function* far() {
  const bin = fileURLToPath(new URL("../packages/cli/dist/bin.js", import.meta.url));
  const command = [process.execPath, bin, "stdio", "--state-dir", join(folder, "far")];
  const host = createNodeHost({ provider: { ...ptyProvider(), keeper: { command } }, approver: async () => "once" });
  const shellWith = (...capabilities) => {
    const { peer } = host.connect({ appId: "bench", capabilities });
    return createTerminalClient(peer).terminal.spawn("bash", { env });
  };
  const [kept, local] = [await shellWith("terminal", "background"), await shellWith("terminal")];
  const times = await interleaved(7, {
    pstdio: () => medianTime(STEPS, () => kept.run("true")),
    "in the host": () => medianTime(STEPS, () => local.run("true")),
  });
  yield ['run("true") in a far keeper, over pipes', "ms", times];
  await kept.kill();
  await host.dispose();
}

export async function* repl() {
  // pexpect needs a prompt that nothing else prints, so its Node gets one.
  const node = `replwrap.REPLWrapper(pexpect.spawn("${process.execPath}", ["-e", "require('repl').start('PROMPT> ')"], env={"TERM": "dumb"}, encoding="utf-8"), "PROMPT> ", None)`;
  for (const [name, program, inPython] of [
    ["Python", python ?? "python3", "replwrap.python(sys.executable)"],
    ["Node", process.execPath, node],
  ]) {
    const terminal = localTerminal();
    const session = await terminal.spawn(program, { env });
    async function add() {
      const { text } = await session.submit("1+1");
      if (text !== "2") throw new Error(`${name} answered ${JSON.stringify(text)}`);
    }
    const times = await interleaved(5, { pstdio: () => medianTime(STEPS, add), ...pexpects(inPython, "1+1") });
    yield [`submit("1+1") in ${name}'s REPL`, "ms", times];
    await terminal.dispose();
  }
}

export async function* key() {
  const ROUNDS = 7;
  const file = join(folder, "lines.txt");
  writeFileSync(file, Array.from({ length: 1000 }, (_, at) => `line ${at + 1}.\n`).join(""));
  const args = ["--clean", "-n", file];
  const terminal = localTerminal();
  const vim = await terminal.spawn("vim", { args, env });
  const hasTmux = isInstalled("tmux");
  if (hasTmux) await tmux("new-session", "-d", "vim", ...args);
  async function perKey(press) {
    const ms = await millisecondsOf(async () => {
      for (let step = 0; step < STEPS; step++) await press();
    });
    return ms / STEPS;
  }
  const times = await interleaved(ROUNDS, {
    pstdio: () => perKey(() => vim.key("j")),
    "tmux send-keys": hasTmux && (() => perKey(() => tmux("send-keys", "j"))),
  });
  // The ruler shows that every key moved the cursor, those of the round that warms up too.
  await vim.waitFor({ text: `${(ROUNDS + 1) * STEPS + 1},1` });
  yield [`One key("j") in vim, in a run of ${STEPS}`, "ms", times];
  if (hasTmux) await tmux("kill-server");
  await terminal.dispose();
}

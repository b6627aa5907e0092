import { readFileSync } from "node:fs";
import { join } from "node:path";
import { remoteProvider, serveProvider } from "@pstdio/host";
import { localTerminal, ptyProvider } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { isRunning, killAfterTest, tempFolder } from "../support/local-sessions.ts";

/** Longer than a test may take, so that a kill which sat out its grace would fail the test. */
const ENDLESS = { graceMs: 600_000 };
const noJob = { code: "unavailable", reason: "no-job" };

const server = (signal, saveMs) => `
  const { writeFileSync, writeSync } = require("fs");
  process.on("${signal}", () => setTimeout(() => {
    writeSync(1, "saving\\n");
    writeFileSync("data", "saved");
    process.exit(3);
  }, ${saveMs}));
  setInterval(() => {}, 1000);
  console.log("pid=" + process.pid + " up");`;

function behindAdapter() {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  serveProvider(ptyProvider(), far);
  return remoteProvider(near);
}

describe.for([
  ["locally", ptyProvider],
  ["through an adapter", behindAdapter],
])("%s", ([, provider]) => {
  async function start(program, ...args) {
    const cwd = tempFolder();
    const terminal = localTerminal({ provider: provider() });
    onTestFinished(() => terminal.dispose());
    const handle = await terminal.spawn(program, { args, cwd, env: { HOME: cwd } });
    return {
      handle,
      exit: new Promise((resolve) => handle.onExit((code, signal) => resolve(signal ?? code))),
      data: () => readFileSync(join(cwd, "data"), "utf8"),
      async pid() {
        const { lines } = await handle.waitFor({ text: /pid=\d+ up/ });
        const pid = Number(/pid=(\d+) up/.exec(lines.join("\n"))[1]);
        killAfterTest(pid);
        return pid;
      },
    };
  }

  test("kill() lets a server save for 1.5 s", async () => {
    const { handle, pid, exit, data } = await start(process.execPath, "-e", server("SIGHUP", 1500));
    await pid();
    await handle.kill();
    expect([data(), await exit]).toEqual(["saved", 3]);
  });

  test("a server whose launcher dies at once can still print and save, and kill() waits for it", async () => {
    const script = server("SIGHUP", 700);
    const { handle, pid, exit, data } = await start("sh", "-c", '"$0" -e "$1"; :', process.execPath, script);
    const child = await pid();
    await handle.kill(ENDLESS);
    expect([data(), isRunning(child), await exit]).toEqual(["saved", false, "SIGHUP"]);
    expect((await handle.read()).text).toContain("saving");
  });

  test("kill chooses the signal", async () => {
    const { handle, pid, exit } = await start(process.execPath, "-e", server("SIGTERM", 0));
    await pid();
    await handle.kill({ signal: "SIGTERM" });
    expect(await exit).toBe(3);
  });

  test("a child that outlasts the grace is dead when kill() settles, and a second kill shortens the grace", async () => {
    const { handle, pid } = await start("sh", "-c", `sh -c 'trap "" HUP; echo pid=$$ up; exec sleep 1000' & wait`);
    const child = await pid();
    const first = handle.kill(ENDLESS);
    await handle.kill({ graceMs: 50 });
    expect(isRunning(child)).toBe(false);
    await first;
  });

  for (const shell of ["bash", "dash", "zsh", "fish"]) {
    test.skipIf(!systemProgram(shell))(`${shell} is not signalled at its prompt, and ends at once`, async () => {
      const { handle, pid } = await start(shell, ...(shell === "zsh" ? ["-f"] : []));
      await handle.waitFor({ input: true });
      await expect(handle.signal("SIGKILL")).rejects.toMatchObject(noJob);
      await handle.write("sh -c 'echo pid=$$ up; exec sleep 1000'\r");
      const job = await pid();
      await expect.poll(() => readFileSync(`/proc/${job}/comm`, "utf8")).toBe("sleep\n");
      await handle.signal("SIGKILL");
      await expect.poll(() => isRunning(job)).toBe(false);
      await handle.write("echo $HOME-alive\r");
      await handle.waitFor({ text: /\/.*-alive/ });
      await handle.kill(ENDLESS);
    });
  }

  test("signal sends one signal, and the job runs on", async () => {
    const script = `let n = 0; for (const s of ["SIGHUP", "SIGCONT"]) process.on(s, () => console.log(s, ++n));
      process.stdin.on("data", () => console.log("total", n)); console.log("pid=" + process.pid + " up")`;
    const { handle, pid } = await start(process.execPath, "-e", script);
    await pid();
    await handle.signal("SIGHUP");
    await handle.waitFor({ text: "SIGHUP 1" });
    await handle.write("\r");
    await handle.waitFor({ text: "total 1" });
    await handle.signal("SIGKILL");
  });

  test("a shell's script is a job, and a nested shell at its prompt is not", async () => {
    const script = await start("sh", "-c", "trap 'exit 9' USR1; echo pid=$$ up; while :; do sleep 0.05; done");
    await script.pid();
    await script.handle.signal("SIGUSR1");
    expect(await script.exit).toBe(9);

    const { handle } = await start("bash");
    await handle.write("PS1=in''ner: bash --norc\r");
    await handle.waitFor({ text: "inner:" });
    await handle.waitFor({ input: true });
    await expect(handle.signal("SIGKILL")).rejects.toMatchObject(noJob);
  });
});

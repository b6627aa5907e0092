import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { localTerminal } from "@pstdio/host-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { encodeScript, LOAD_SCRIPT } from "../../src/remote/loader.ts";
import { startApiServer } from "../support/api-server.ts";
import { bash, gate, sh, size } from "../support/local-sessions.ts";
import { open, run, testProvider } from "../support/ssh-channels.ts";
import { sshd, startSshd } from "../support/sshd.ts";

async function overSsh() {
  const server = await startSshd();
  onTestFinished(() => server.stop());
  return { provider: testProvider(server.options), folder: server.folder };
}

async function inPod(shell) {
  const server = await startApiServer({ shell });
  onTestFinished(server.stop);
  return { provider: kubernetesProvider(server.options), folder: server.folder };
}

const busybox = systemProgram("busybox");
const devices = [
  ["over SSH", sshd && overSsh],
  ["in a pod", () => inPod()],
  ["in a pod whose sh is Bash", () => inPod(["bash", "--posix"])],
  ["in a pod whose sh is BusyBox", busybox && (() => inPod([busybox, "sh"]))],
];

for (const [name, start] of devices) {
  describe.skipIf(!start)(`a program ${name}`, () => {
    test.for([true, false])("gets every character of a variable, and shows nothing else (pty: %s)", async (pty) => {
      const { provider, folder } = await start();
      const characters = Array.from({ length: 255 }, (_, at) => String.fromCharCode(at + 1)).join("");
      const value = `${characters} \\c \\0101 %s 🙂\n\n`.repeat(30);
      const env = { VALUE: value, l: "mine" };
      expect(await run(provider, sh('printf %s "$VALUE" >value; printf $l'), { env, pty })).toBe("mine");
      expect(readFileSync(join(folder, "value"), "utf8")).toBe(value);
    });

    test("has its variables in the arguments of no process above it", async () => {
      const { provider } = await start();
      const text = await run(provider, sh("cat /proc/$PPID/cmdline /proc/$$/cmdline"), { env: { TOKEN: "hunter2" } });
      expect(text).toContain("/proc/$PPID/cmdline");
      expect(text).not.toContain("hunter2");
    });

    test("gets input that is sent at once, on a terminal that echoes", async () => {
      const { provider } = await start();
      const { channel, ended, text } = await open(provider, { command: ["head", "-n", "1"], env: { A: "b" } });
      await channel.write(Buffer.from("early\n"));
      await ended;
      expect(text()).toBe("early\r\nearly\r\n");
      await channel.close();
    });

    test.for([{ command: ["bash"] }, { cwd: "." }, { env: { SHELL: "/bin/bash" } }])(
      "is a shell with hooks given %j, and loses no early command",
      async (request) => {
        const { provider } = await start();
        const { channel, ended, text } = await open(provider, request);
        await channel.write(Buffer.from("cat /proc/$$/cmdline >arguments; exit 6\n"));
        expect(await ended).toEqual({ exit: { code: 6, signal: null } });
        expect(text()).toContain(channel.markSecret);
        expect(text()).not.toContain("__pstdio");
        await channel.close();
        expect(await run(provider, ["cat", "arguments"])).not.toContain(channel.markSecret);
      },
    );

    test("takes run in a POSIX shell, and exec with input and a separate stderr", async () => {
      await using terminal = localTerminal({ provider: (await start()).provider });
      const shell = await terminal.spawnShell({ env: { SHELL: "/bin/sh" } });
      expect(await shell.run("echo hi; (exit 5)")).toMatchObject({ output: "hi", exitCode: 5 });
      const options = { input: new Uint8Array(3_000_000), env: { A: "b" }, stderr: "separate" };
      expect(await terminal.exec("wc -c; echo $A >&2", options)).toMatchObject({ output: "3000000\n", stderr: "b\n" });
    });

    test.for([true, false])("may save after a signal, and its group lives until it has (pty: %s)", async (pty) => {
      const { provider, folder } = await start();
      const save = (file) => `until [ -e ${file} ]; do sleep 0.05; done`;
      const child = `trap '' HUP; trap '${save("child")}; exit' TERM; echo up; exec >/dev/null 2>&1; ${save("never")}`;
      const script = `trap '${save("parent")}; echo saved; exit 3' TERM; sh -c "$0" & wait`;
      const { channel, ended, shows, text } = await open(provider, { command: [...sh(script), child], pty });
      onTestFinished(() => channel.kill("SIGKILL"));
      await shows("up");
      await channel.kill("SIGTERM");
      expect(await channel.isGroupAlive()).toBe(true);
      writeFileSync(join(folder, "parent"), "");
      expect([await ended, text()]).toEqual([{ exit: { code: 3, signal: null } }, expect.stringContaining("saved")]);
      expect(await channel.isGroupAlive()).toBe(true);
      writeFileSync(join(folder, "child"), "");
      await expect.poll(() => channel.isGroupAlive()).toBe(false);
    });

    test("gets the signal and the grace that kill chooses", async () => {
      const { provider, folder } = await start();
      await using terminal = localTerminal({ provider });
      const script =
        "trap 'sleep 1.5; echo saved >saved; exit' TERM; trap '' USR1; echo up; while :; do sleep 0.1; done";
      const [saving, deaf] = await Promise.all([0, 1].map(() => terminal.spawn("sh", { args: ["-c", script] })));
      for (const session of [saving, deaf]) await session.waitFor({ text: "up" });
      await deaf.kill({ signal: "SIGUSR1", graceMs: 100 });
      expect(readdirSync(folder)).not.toContain("saved");
      // This grace is longer than the test may take, so it must end with the group.
      await saving.kill({ signal: "SIGTERM", graceMs: 300_000 });
      expect(readFileSync(join(folder, "saved"), "utf8")).toBe("saved\n");
    });

    test("reports the signal that ended it without a terminal", async () => {
      const { provider } = await start();
      const { channel, ended, shows } = await open(provider, { command: sh("echo up; exec sleep 600"), pty: false });
      await shows("up");
      await channel.kill("SIGTERM");
      expect(await ended).toEqual({ exit: { code: null, signal: "SIGTERM" } });
      await channel.close();
    });

    test("has its foreground job signalled, and is spared at its prompt", async () => {
      const { provider } = await start();
      const { channel, shows } = await open(provider, { command: bash, env: { PS1: "ready> " } });
      await shows("ready> ");
      expect(await channel.signalForeground("SIGKILL", true)).toBe(false);
      await channel.write(Buffer.from(`sh -c 'echo up$((1 + 1)); exec sleep 600'; echo "code $?"\n`));
      await shows("up2");
      await expect(channel.signalForeground("SIGNOTHING", true)).rejects.toMatchObject({ code: "unavailable" });
      expect(await channel.signalForeground("SIGTERM", true)).toBe(true);
      await shows("code 143");
      await channel.close();
    });

    test("ends with both streams whole while a background child floods one", async () => {
      const { provider } = await start();
      const sizes = { stdout: 0, stderr: 0 };
      const ended = gate();
      const output = {
        write: async (chunk, pipe = "stdout") => void (sizes[pipe] += chunk.length),
        end: ended.open,
        fail: ended.open,
      };
      const command = sh("head -c 3000000 /dev/zero >&2; head -c 9000000 /dev/zero 2>/dev/null & exit 4");
      const request = { ...size, command, pty: false, pipes: ["stderr"] };
      const channel = await provider.open(request, output, new AbortController().signal);
      expect([await ended.opened, sizes.stderr]).toEqual([{ code: 4, signal: null }, 3_000_000]);
      await channel.close();
    });
  });
}

test.skipIf(!sshd)("what a start-up file prints is dropped, and what it reads is not the script", async () => {
  const { provider, folder } = await overSsh();
  writeFileSync(join(folder, ".bashrc"), "echo noise; echo noise >&2; read -t 0.2 line; echo $line >read");
  const command = sh("printf $A; printf $A >&2");
  for (const pipes of [[], ["stderr"]]) expect(await run(provider, command, { env: { A: "b" }, pipes })).toBe("bb");
  // Only as root do the tests choose the account's shell, and so know that it reads this file.
  if (readdirSync(folder).includes("passwd")) expect(readFileSync(join(folder, "read"), "utf8")).toBe("\n");
});

test("a pod's own POSIX shell gets the hooks, and still reads the file that the pod's ENV names", async () => {
  const server = await startApiServer({ env: { SHELL: "/bin/sh", ENV: "$HOME/rc" } });
  onTestFinished(server.stop);
  writeFileSync(join(server.folder, "rc"), "FROM=rc");
  const { channel, ended, text } = await open(kubernetesProvider(server.options));
  await channel.write(Buffer.from('echo "[$FROM $ENV]"; exit\n'));
  await ended;
  expect(text()).toContain("[rc $HOME/rc]");
  expect(text()).toContain(channel.markSecret);
  await channel.close();
});

test("no part of a script runs if it is cut short", () => {
  const lines = String(encodeScript(`echo one; { echo two; }\necho ${"three ".repeat(30)}`)).split(/(?<=\n)/);
  const outputOf = (count) =>
    String(spawnSync("sh", ["-c", LOAD_SCRIPT], { input: lines.slice(0, count).join("") }).stdout);
  for (let count = 0; count < lines.length - 1; count++) expect(outputOf(count)).toBe("");
  expect(outputOf(lines.length)).toMatch(/^one\ntwo\nthree/);
});

// Programs that read the terminal by another path, or from outside the foreground group.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { exitOf } from "../../../../test/support/driving.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { starter } from "../../../../test/support/turns.ts";
import { sh, tempFolder } from "../support/local-sessions.ts";
import { open } from "../support/probed-channel.ts";

const names = ["gpg", "gpg-agent", "pinentry-tty", "bwrap", "less", "screen", "python3"];
const [gpg, gpgAgent, pinentry, bwrap, less, screen, python] = names.map((name) => systemProgram(name));
const SANDBOX = ["--ro-bind", "/", "/", "--dev", "/dev", "--die-with-parent"];
const canSandbox = bwrap && spawnSync(bwrap, [...SANDBOX, "true"]).status === 0;

/** Starts gpg's agent in a home of its own. Given a command, the agent runs it and ends soon after it. */
async function gpgHome() {
  const home = tempFolder();
  const args = ["--homedir", home, "--pinentry-program", pinentry, "--s2k-count", "65536", "--daemon"];
  const agent = spawn(gpgAgent, [...args, "sh", "-c", "echo up; exec cat"], { stdio: ["pipe", "pipe", "ignore"] });
  await once(agent.stdout, "data");
  onTestFinished(async () => {
    spawnSync("gpg-connect-agent", ["--homedir", home, "--no-autostart", "killagent", "/bye"]);
    agent.stdin.end();
    await once(agent, "exit");
  });
  return home;
}

test.skipIf(!gpg || !gpgAgent || !pinentry)("gpg waits while pinentry asks for a passphrase", async (context) => {
  const home = await gpgHome();
  const file = join(home, "plum");
  writeFileSync(file, "plum");
  const program = await starter(context)("sh", "-c", `GNUPGHOME=${home} GPG_TTY=$(tty) exec gpg -c ${file}`);
  await program.waitFor({ text: "Passphrase:" });
  await expect.poll(program.isWaitingForInput).toBe(true);
  const exit = exitOf(program);
  expect((await program.submit("a long phrase, 42")).screen.lines).toContain("Repeat:");
  await program.submit("a long phrase, 42");
  await exit;
  expect(existsSync(`${file}.gpg`)).toBe(true);
});

test("a reader whose parent has gone is seen, and so is its end", async () => {
  const { type, shows, rests } = await open(sh("(sh -c 'read line </dev/tty; echo got $line' &); exec sleep 1000"));
  await rests("listening");
  await type("plum\n");
  await shows("got plum");
  await rests("no");
});

test.skipIf(!canSandbox || !less)("less waits in a sandbox with its own /dev", async (context) => {
  const pager = await starter(context)(bwrap, ...SANDBOX, "sh", "-c", "seq 1000 | less");
  await pager.waitFor({ text: /^:/m });
  await expect.poll(pager.isWaitingForInput).toBe(true);
});

const LISTENER = [process.execPath, "-e", "console.log('up'); process.stdin.resume()"];

test.skipIf(!canSandbox).for([
  ["a read by another name", sh("echo up; read line </dev/console"), "blocked"],
  ["a read in a session of its own", ["--new-session", ...sh("echo up; read line")], "blocked"],
  ["an event loop in a session of its own", ["--new-session", "--unshare-pid", ...LISTENER], "listening"],
  ["a sleep in a session of its own", ["--new-session", ...sh("echo up; exec sleep 1000")], "no"],
])("in a sandbox, tells whether %s is reading", async ([, command, reading]) => {
  const { shows, rests } = await open([bwrap, ...SANDBOX, ...command]);
  await shows("up");
  await rests(reading);
});

test.skipIf(!canSandbox || !python)("a sandbox's terminal of the same name and number is another", async () => {
  const code = `import os, sys
while os.ttyname(slave := os.openpty()[1]) != sys.argv[1]: pass
print("up"); os.read(slave, 1)`;
  const command = `exec ${bwrap} ${SANDBOX.join(" ")} ${python} -c '${code}' $(tty)`;
  const { shows, rests } = await open(sh(command));
  await shows("up");
  await rests("no");
});

test.skipIf(!screen)("screen is seen to read through its server", async (context) => {
  // Its own server, which goes when its one client does.
  const folder = tempFolder();
  writeFileSync(join(folder, "rc"), "autodetach off\n");
  const command = `SCREENDIR=${folder} exec screen -c ${folder}/rc sh -c "PS1='$ ' exec sh"`;
  const client = await starter(context)("sh", "-c", command);
  await expect.poll(client.isWaitingForInput).toBe(true);
  const { screen: shown, reason } = await client.submit("sleep 1.2; echo $((6 * 7))");
  expect([shown.lines[1], reason]).toEqual(["42", "input"]);
  const exit = exitOf(client);
  await client.submit("exit");
  await exit;
});

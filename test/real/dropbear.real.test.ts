import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { MAX_SSH_COMMAND_BYTES } from "@pstdio/contract";
import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished, test } from "vitest";
import { sh, tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { open, testProvider } from "../../packages/host-node/test/support/ssh-channels.ts";
import { host, makeKey } from "../../packages/host-node/test/support/sshd.ts";
import { systemLibrary, systemProgram } from "../support/system.ts";
import { debianPackage } from "./install.ts";

const canRun = systemProgram("ssh-keygen") && systemLibrary("libnss_wrapper.so");

/** Dropbear on loopback, unprivileged and in inetd mode, with a user that only it can see. */
async function startDropbear() {
  const [unpacked, folder] = [await debianPackage("dropbear-bin"), tempFolder()];
  const file = (name) => join(folder, name);
  // The user may not be able to enter the cache.
  execFileSync("cp", ["-r", join(unpacked, "usr"), folder]);
  const [uid, gid] = process.getuid() === 0 ? [65534, 65534] : [process.getuid(), process.getgid()];
  const env = { LD_LIBRARY_PATH: ["x86_64", "aarch64"].map((cpu) => file(`usr/lib/${cpu}-linux-gnu`)).join(":") };
  execFileSync(file("usr/bin/dropbearkey"), ["-t", "ed25519", "-f", file("host")], { env, stdio: "ignore" });
  const { privateKey, publicKey } = makeKey(file("user"));
  mkdirSync(file(".ssh"), { mode: 0o700 });
  writeFileSync(file(".ssh/authorized_keys"), `${publicKey}\n`, { mode: 0o600 });
  writeFileSync(file("passwd"), `tester:x:${uid}:${gid}::${folder}:/bin/bash\n`);
  writeFileSync(file("group"), `tester:x:${gid}:\n`);
  for (const name of [".", "host", ".ssh", ".ssh/authorized_keys"]) chownSync(file(name), uid, gid);
  const account = { LD_PRELOAD: canRun, NSS_WRAPPER_PASSWD: file("passwd"), NSS_WRAPPER_GROUP: file("group") };

  const children = [];
  const listener = createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    const options = { uid, gid, env: { ...env, ...account }, stdio: [socket, socket, "ignore"] };
    children.push(spawn(file("usr/sbin/dropbear"), ["-i", "-s", "-m", "-r", file("host")], options));
    socket.destroy();
  });
  await once(listener.listen(0, host), "listening");
  onTestFinished(() => {
    listener.close();
    for (const child of children) child.kill();
  });
  const { port } = listener.address();
  return {
    children,
    provider: testProvider({ host, port, username: "tester", privateKey, verifyHostKey: () => true }),
  };
}

test.skipIf(!canRun)("Dropbear takes long variables, and a request that is too long is refused alone", async () => {
  const { provider, children } = await startDropbear();
  await using terminal = localTerminal({ provider });
  const shell = await terminal.spawnShell({ env: { LONG: "x".repeat(1300) } });
  expect((await shell.run('printf %s "$LONG" | wc -c')).output).toBe("1300");
  expect((await terminal.exec(`printf ${"x".repeat(50_000)} | wc -c`)).output).toBe("50000\n");

  const tooLong = open(provider, { env: { LONG: "x".repeat(MAX_SSH_COMMAND_BYTES) } });
  await expect(tooLong).rejects.toMatchObject({ code: "invalid" });
  expect((await shell.run("echo still")).output).toBe("still");
  expect(children).toHaveLength(1);
});

test.skipIf(!canRun)("Dropbear passes on a program's input and its end", async () => {
  const { provider } = await startDropbear();
  const request = { command: sh("wc -c >&2"), pty: false, pipes: ["stdin", "stderr"] };
  const { channel, ended, text } = await open(provider, request);
  for (let count = 0; count < 16; count++) await channel.write(new Uint8Array(65_536));
  await channel.endInput();
  expect([await ended, text()]).toEqual([{ exit: { code: 0, signal: null } }, "1048576\n"]);
  await channel.close();
});

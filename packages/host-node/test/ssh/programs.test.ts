import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { MAX_SSH_COMMAND_BYTES } from "@pstdio/contract";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { gate, isRunning, killAfterTest, localTerminal, sh } from "../support/local-sessions.ts";
import { open, run, testProvider } from "../support/ssh-channels.ts";
import { sshd, startSshd } from "../support/sshd.ts";

describe.skipIf(!sshd)("a program over SSH", () => {
  let server;
  beforeAll(async () => {
    server = await startSshd({ config: ["RekeyLimit 4M"] });
  });
  afterAll(() => server.stop());
  const provider = () => testProvider(server.options);

  test.each([{}, { env: { A: "b" } }])("is the user's shell given %j, with its size and status", async (request) => {
    const session = (await localTerminal({ provider: provider() })).open(undefined, request);
    session.handle.resize(100, 30);
    session.handle.write("stty size; echo $TERM; exit 7\n");
    expect(await session.exit).toEqual({ code: 7, signal: null });
    expect(session.text()).toContain("30 100\r\nxterm-256color");
  });

  test("leaves a background child free to print after the command has ended", async () => {
    const [go, saved] = ["go", "saved"].map((name) => join(server.folder, name));
    const child = `(until [ -e ${go} ]; do sleep 0.02; done; echo log; echo log >&2; touch ${saved}) & echo started`;
    const ssh = provider();
    expect(await run(ssh, sh(child))).toBe("started\n");
    await run(ssh, ["touch", go]);
    await expect.poll(() => existsSync(saved)).toBe(true);
  });

  test("finds a session for the next command, however many have left children behind", async () => {
    const ssh = provider();
    for (let count = 0; count < 12; count++) killAfterTest(Number(await run(ssh, sh("sleep 600 & echo $!"))));
    expect(await run(ssh, ["echo", "room"])).toBe("room\n");
  });

  test("gets its arguments, folder and variables exactly as given", async () => {
    const odd = `-it's "$HOME" \`id\` \\ * ! é\n;`;
    const words = [odd, "", "'", "''", "~", "=ls", "%s"];
    mkdirSync(join(server.folder, odd));
    const command = [...sh(`printf '[%s]' "$PWD" "$ODD" "$@"`), "sh", ...words];
    expect(await run(provider(), command, { cwd: odd, env: { ODD: odd } })).toBe(
      [join(server.folder, odd), odd, ...words].map((word) => `[${word}]`).join(""),
    );
  });

  test("may have a command of nearly the limit", async () => {
    const word = "x".repeat(MAX_SSH_COMMAND_BYTES - 1024);
    expect(await run(provider(), ["printf", word])).toBe(word);
  });

  test("is refused as invalid, by name, when it cannot start", async () => {
    const shared = provider();
    for (const [request, cause] of [
      [{ cwd: "nowhere" }, '"nowhere": it does not exist'],
      [{ cwd: "config" }, '"config": it is not a folder'],
      [{ command: ["no-such-program"] }, '"no-such-program": program not found on PATH'],
      [{ command: ["ls"], env: { PATH: "/nowhere" } }, '"ls": program not found on PATH'],
      [{ command: ["./config"], pty: false }, '"./config": it is not an executable file'],
      [{ env: { "A-B": "c" } }, '"A-B"'],
      [{ command: ["echo", "a\0b"] }, "NUL"],
      [{ command: ["echo", "x".repeat(MAX_SSH_COMMAND_BYTES)] }, `${MAX_SSH_COMMAND_BYTES} bytes`],
    ]) {
      const message = expect.stringContaining(cause);
      await expect(open(shared, request)).rejects.toMatchObject({ code: "invalid", message });
    }
  });

  test("has closed input and one ordered stream without a terminal", async () => {
    const script = "cat; for i in $(seq 200); do echo out; echo err >&2; done; [ ! -t 1 ]";
    expect(await run(provider(), sh(script))).toBe("out\nerr\n".repeat(200));
  });

  test("adds nothing to the output of a program that kills itself, and keeps its status under any IFS", async () => {
    const request = { command: sh("echo last; kill -KILL $$"), env: { IFS: "0123456789" }, pty: false };
    const { ended, text } = await open(provider(), request);
    expect([await ended, text()]).toEqual([{ exit: { code: 137, signal: null } }, "last\n"]);
  });

  test.each([true, false])("takes its whole group along when killed (pty: %s)", async (pty) => {
    const script = `(trap '' HUP TERM; exec sh -c 'echo pid=$$.; exec sleep 1000') & wait`;
    const { channel, shows, text } = await open(provider(), { command: sh(script), pty });
    await shows(/pid=\d+\./);
    const pid = Number(/\d+/.exec(text()));
    killAfterTest(pid);
    await channel.kill("SIGTERM");
    expect(isRunning(pid)).toBe(true);
    await channel.kill("SIGKILL");
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("reports the signal that ended it", async () => {
    const session = (await localTerminal({ provider: provider() })).open(sh("echo up; exec sleep 1000"));
    await session.shows("up");
    await session.handle.kill("SIGTERM");
    expect(await session.exit).toEqual({ code: null, signal: "SIGTERM" });
  });

  test("waits for a paused reader while other channels go on, and loses nothing", async () => {
    const shared = provider();
    const reader = gate();
    const bytes = 16 * 1024 * 1024;
    const command = sh(`head -c ${bytes} /dev/zero; touch finished`);
    const paused = await open(shared, { command, pty: false }, reader.opened);
    expect((await run(shared, ["head", "-c", String(bytes), "/dev/zero"])).length).toBe(bytes);
    expect(existsSync(join(server.folder, "finished"))).toBe(false);
    reader.open();
    expect(await paused.ended).toEqual({ exit: { code: 0, signal: null } });
    expect(paused.text().length).toBe(bytes);
  });

  test("holds up a writer while it does not read", async () => {
    const shared = provider();
    const { channel, shows } = await open(shared, { command: sh("stty raw -echo; echo up; exec sleep 1000") });
    await shows("up");
    let taken = 0;
    const writing = (async () => {
      for (; taken < 128; taken++) await channel.write(new Uint8Array(65_536));
    })();
    await run(shared, ["head", "-c", "8388608", "/dev/zero"]);
    expect(taken).toBeLessThan(64);
    await channel.close();
    await writing;
  });
});

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { createConsoleClient } from "@pstdio/console-client";
import { describe, expect, onTestFinished, test } from "vitest";
import { gate, isRunning, killAfterTest, localHost, sh, size } from "../support/local-sessions.ts";
import { open, run, testProvider } from "../support/ssh-channels.ts";
import { host, sshd, startLink, startSshd } from "../support/sshd.ts";

async function testServer(options = {}) {
  const server = await startSshd(options);
  onTestFinished(() => server.stop());
  return server;
}

async function linked(options = {}) {
  const server = await testServer();
  const link = await startLink(server.options.port);
  onTestFinished(link.stop);
  const provider = testProvider({ ...server.options, port: link.port, verifyHostKey: () => true, ...options });
  return { server, link, provider };
}

describe.skipIf(!sshd)("an SSH connection", () => {
  test("is made by the first open, is shared, and ends with the provider", async () => {
    const server = await testServer();
    const provider = testProvider(server.options);
    expect(provider.id).toBe(`ssh://${server.options.username}@${host}:${server.options.port}`);
    expect(server.connections()).toBe(0);
    const [cat] = await Promise.all([open(provider, { command: ["cat"] }), run(provider), run(provider)]);
    expect(server.connections()).toBe(1);
    await provider.dispose();
    expect(await cat.ended).toEqual({ error: expect.stringContaining("disposed") });
    await expect(open(provider)).rejects.toMatchObject({ code: "closed" });
  });

  test("fails its channels when the link goes silent", async () => {
    const { link, provider } = await linked({ keepaliveMs: 400 });
    const { channel, ended } = await open(provider, { command: ["cat"] });
    link.silence();
    expect(await ended).toEqual({ error: expect.stringContaining("did not answer 3 keepalives") });
    await expect(channel.write(Uint8Array.of(1))).rejects.toThrow(/Lost the SSH connection/);
    await channel.close();
  });

  test("outlasts a quiet program", async () => {
    const { provider } = await linked({ keepaliveMs: 400 });
    expect(await run(provider, sh("sleep 2; echo awake"))).toBe("awake\n");
  });

  test("fails a channel whose link is cut, completes one that had ended, and is made again", async () => {
    const { server, link, provider } = await linked();
    const reader = gate();
    const behind = await open(provider, { command: ["head", "-c", "500000", "/dev/zero"], pty: false }, reader.opened);
    await run(provider, ["head", "-c", "8000000", "/dev/zero"]);
    const cat = await open(provider, { command: ["cat"] });
    link.cut();
    expect(await cat.ended).toEqual({ error: expect.stringContaining("Lost the SSH connection") });
    reader.open();
    expect(await behind.ended).toEqual({ exit: { code: 0, signal: null } });
    expect(behind.text().length).toBe(500_000);
    expect(await run(provider)).toBe("in\n");
    expect(server.connections()).toBe(2);
  });

  test("names a server that says nothing, lets go on an abort, and names a refusal", async () => {
    const sockets = [];
    const mute = createServer((socket) => sockets.push(socket.on("error", () => {}).resume()));
    await once(mute.listen(0, host), "listening");
    const options = { host, port: mute.address().port, username: "a", password: "b", verifyHostKey: () => false };
    const abandon = new AbortController();
    const opening = testProvider({ ...options, timeoutMs: 600_000 }).open(size, undefined, abandon.signal);
    await expect.poll(() => sockets.length).toBe(1);
    abandon.abort(new Error("unwanted"));
    await expect(opening).rejects.toThrow("unwanted");
    await expect.poll(() => sockets[0].closed).toBe(true);
    await expect(open(testProvider({ ...options, timeoutMs: 50 }))).rejects.toThrow("did not answer within 50 ms");
    await once(mute.close(), "close");
    await expect(open(testProvider(options))).rejects.toThrow(`${options.port}: the connection was refused`);
  });

  test("names MaxSessions, and still ends a program when no session is spare", async () => {
    const provider = testProvider((await testServer({ config: ["MaxSessions 1"] })).options);
    const command = sh("trap '' HUP; echo $$.; exec sleep 1000");
    const { channel, shows, text } = await open(provider, { command, pty: false });
    await shows(".");
    const pid = Number.parseInt(text(), 10);
    killAfterTest(pid);
    await expect(open(provider)).rejects.toMatchObject({ code: "busy", message: expect.stringMatching(/MaxSessions/) });
    await channel.close();
    await expect.poll(() => isRunning(pid)).toBe(false);
    for (let i = 0; i < 10; i++) expect(await run(provider)).toBe("in\n");
  });

  test("gives up on a server that never starts the program", async () => {
    const server = await testServer({ config: ["ForceCommand cat"] });
    const opening = open(testProvider({ ...server.options, timeoutMs: 2000 }), { command: ["true"] });
    await expect(opening).rejects.toThrow(/within 2000 ms/);
  });

  test("serves each guest of one host from its own machine", async () => {
    const local = localHost();
    for (const server of [await testServer(), await testServer()]) {
      const guest = local.connect({ appId: `app${server.options.port}`, capabilities: ["system.console"] });
      guest.bind(testProvider(server.options));
      const client = createConsoleClient(guest.peer);
      const line = await client.console.open({ binding: (await client.environment.get()).binding });
      await line.write("echo $HOME; exit\n");
      let text = "";
      for await (const chunk of line) text += Buffer.from(chunk);
      expect(text).toContain(`${server.folder}\r\n`);
    }
  });

  test.each([
    ["module", `import { sshProvider } from "@pstdio/host-node/ssh";`],
    ["commonjs", `const { sshProvider } = require("@pstdio/host-node/ssh");`],
  ])("keeps a plain Node %s alive only while a channel is open", async (format, load) => {
    const script = `${load}
      const opening = sshProvider(JSON.parse(process.argv[1])).open(
        { cols: 80, rows: 24, command: ["sh", "-c", "sleep 0.1; exit 3"] },
        { async write() {}, end: (exit) => opening.then((channel) => channel.close()).then(() => console.log(exit.code)) },
        new AbortController().signal,
      );`;
    const args = [`--input-type=${format}`, "-e", script, JSON.stringify((await testServer()).options)];
    const cwd = fileURLToPath(new URL("../..", import.meta.url));
    expect((await promisify(execFile)(process.execPath, args, { cwd, timeout: 30_000 })).stdout).toBe("3\n");
  });
});

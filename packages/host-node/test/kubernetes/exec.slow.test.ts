// These run against a stand-in for the API server. test/real/kubernetes has a real cluster.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { localTerminal } from "@pstdio/host-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { deferred } from "@pstdio/plumbing/async";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { freePort } from "../../../../test/support/free-port.ts";
import { nginx, startNginx } from "../../../../test/support/nginx.ts";
import { podAt, startApiServer } from "../support/api-server.ts";
import { sh, tempFolder } from "../support/local-sessions.ts";
import { open, run } from "../support/ssh-channels.ts";
import { startLink } from "../support/sshd.ts";

async function testServer(options) {
  const server = await startApiServer(options);
  onTestFinished(server.stop);
  return server;
}

describe("the Kubernetes provider", () => {
  const checks = providerChecks({
    async setUp() {
      const server = await startApiServer();
      const link = await startLink(server.port);
      return { server, link, provider: kubernetesProvider(podAt(link.port)) };
    },
    unplug: ({ link }) => link.cut(),
    async tearDown({ server, link }) {
      link.stop();
      await server.stop();
    },
  });
  for (const { name, run } of checks) test(name, run);
});

test.skipIf(!nginx)("a shell, a long command and a long variable pass a default nginx", async () => {
  const [server, port] = [await testServer(), await freePort()];
  await startNginx(
    `127.0.0.1:${port}`,
    `location / { proxy_pass http://127.0.0.1:${server.port}; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; }`,
  );
  await using terminal = localTerminal({ provider: kubernetesProvider(podAt(port)) });
  const long = "é".repeat(10_000);
  const shell = await terminal.spawnShell({ env: { LONG: long } });
  expect(await shell.run('printf %s "$LONG" | wc -c; (exit 5)')).toMatchObject({ output: "20000", exitCode: 5 });
  expect((await terminal.exec(`echo ${long}`)).output).toBe(`${long}\n`);

  // Signals that are asked for together share one address.
  const { channel, ended } = await open(kubernetesProvider(podAt(port)), { command: ["sleep", "600"] });
  await Promise.all(Array.from({ length: 300 }, () => channel.kill("SIGWINCH")));
  await channel.kill("SIGTERM");
  expect(await ended).toEqual({ exit: { code: null, signal: "SIGTERM" } });
  await channel.close();
});

/** Its child waits for the file `go`, or for the end of the pod's folder. */
const inBackground = (late) => `(until [ -e go ] || [ ! -d "$PWD" ]; do sleep 0.05; done; ${late}) & echo started`;

test("a command's background child survives its late output, and its end frees the stream", async () => {
  const server = await testServer();
  await using terminal = localTerminal({ provider: kubernetesProvider(server.options) });
  const { output } = await terminal.exec(inBackground("seq 200000 && seq 200000 >&2 && touch done"));
  expect(output).toBe("started\n");
  await terminal.exec("touch go");
  await expect.poll(() => existsSync(join(server.folder, "done"))).toBe(true);
  await expect.poll(() => server.sockets.clients.size).toBe(0);
});

test("a background child's endless flood is cut off", { timeout: 120_000 }, async () => {
  const server = await testServer();
  await using terminal = localTerminal({ provider: kubernetesProvider(server.options) });
  await terminal.exec(inBackground("cat /dev/zero; touch cut"));
  await terminal.exec("touch go");
  await expect.poll(() => existsSync(join(server.folder, "cut")), { timeout: 110_000 }).toBe(true);
});

test("a background child does not keep the host's process alive", async () => {
  const server = await testServer();
  const script = `
    import { KubeConfig } from "@kubernetes/client-node";
    import { localTerminal } from "@pstdio/host-node";
    import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromClusterAndUser({ name: "here", server: "http://127.0.0.1:${server.port}" }, { name: "user" });
    const terminal = localTerminal({ provider: kubernetesProvider({ pod: "box", kubeConfig }) });
    process.stdout.write((await terminal.exec(process.argv[1])).output);`;
  const args = ["--input-type=module", "-e", script, inBackground("true")];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: new URL("../..", import.meta.url) });
  expect(stdout).toBe("started\n");
});

test("input and a resize after a program's exit do not cost a slow reader the last output", async () => {
  const server = await testServer({ closesAtOnce: true });
  const [reading, ended] = [deferred(), deferred()];
  let bytes = 0;
  const write = (chunk) => reading.promise.then(() => void (bytes += chunk.length));
  const request = { cols: 80, rows: 24, command: sh("head -c 900000 /dev/zero; exit 3") };
  const output = { write, end: ended.resolve, fail: ended.resolve };
  const channel = await kubernetesProvider(server.options).open(request, output, new AbortController().signal);
  await expect.poll(() => server.sockets.clients.size).toBe(0);
  await channel.write(Buffer.from("late"));
  await channel.resize(100, 30);
  await channel.write(Buffer.from("later"));
  reading.resolve();
  expect([await ended.promise, bytes]).toEqual([{ code: 3, signal: null }, 900_000]);
  await channel.close();
});

test("input that a program on pipes never reads does not cost a slow reader the last output", async () => {
  const server = await testServer({ closesAtOnce: true });
  const [reading, ended] = [deferred(), deferred()];
  let bytes = 0;
  const write = (chunk) => reading.promise.then(() => void (bytes += chunk.length));
  const command = sh("head -c 900000 /dev/zero; touch printed; exit 3");
  const request = { cols: 80, rows: 24, command, pty: false, pipes: ["stdin"] };
  const output = { write, end: ended.resolve, fail: ended.resolve };
  const channel = await kubernetesProvider(server.options).open(request, output, new AbortController().signal);
  await expect.poll(() => existsSync(join(server.folder, "printed"))).toBe(true);
  // This is more than the link holds, so it cannot all be sent before the exit.
  for (let chunk = 0; chunk < 256; chunk++) await channel.write(new Uint8Array(65_536));
  reading.resolve();
  expect([await ended.promise, bytes]).toEqual([{ code: 3, signal: null }, 900_000]);
  await channel.close();
  await expect.poll(() => server.sockets.clients.size).toBe(0);
});

test("a program gets its input in order while the reader is behind", async () => {
  const server = await testServer();
  const script = "head -c 900000 /dev/zero; touch printed; read line; touch $line; sleep 600";
  const output = { write: () => new Promise(() => {}), end() {}, fail() {} };
  const request = { cols: 80, rows: 24, command: sh(script) };
  const channel = await kubernetesProvider(server.options).open(request, output, new AbortController().signal);
  await expect.poll(() => existsSync(join(server.folder, "printed"))).toBe(true);
  for (const key of "ok\r") await channel.write(Buffer.from(key));
  await expect.poll(() => existsSync(join(server.folder, "ok"))).toBe(true);
  await channel.close();
});

test("no address holds the variables or the hooks", async () => {
  const server = await testServer();
  const provider = kubernetesProvider(server.options);
  const env = { TOKEN: "hunter2" };
  expect(await run(provider, sh("echo $TOKEN"), { env })).toBe("hunter2\n");
  const { channel } = await open(provider, { command: ["bash"], env });
  await channel.close();
  expect(server.addresses.length).toBeGreaterThanOrEqual(2);
  expect(server.addresses.join()).not.toMatch(new RegExp(`hunter2|${channel.markSecret}`));
});

test("a server that cannot end a program's input refuses that alone, and runs nothing", async () => {
  const server = await testServer({ protocol: "v4.channel.k8s.io" });
  const provider = kubernetesProvider(server.options);
  const opening = open(provider, { command: ["touch", "ran"], pty: false, pipes: ["stdin"] });
  await expect(opening).rejects.toMatchObject({ code: "unavailable", message: expect.stringContaining("1.30") });
  expect(await run(provider, sh("cat; echo $A"), { env: { A: "b" }, pipes: ["stderr"] })).toBe("b\n");
  expect(existsSync(join(server.folder, "ran"))).toBe(false);
});

test("a pod whose stty does nothing shows none of the script", async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, "stty"), "#!/bin/sh\nexit 127\n", { mode: 0o755 });
  const server = await testServer({ env: { PATH: `${folder}:${process.env.PATH}` } });
  const request = { command: ["printf", "only"], env: { LONG: "x".repeat(50_000) }, pty: true };
  expect(await run(kubernetesProvider(server.options), undefined, request)).toBe("only");
});

test("a silent program's stream carries an empty data message each hour, which the program never sees", async () => {
  const HOUR = 3_600_000;
  const server = await testServer();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const provider = kubernetesProvider({ ...server.options, keepaliveMs: HOUR });
  const { channel, ended, text } = await open(provider, { command: ["cat"], pty: false, pipes: ["stdin"] });
  const [socket] = server.sockets.clients;
  for (let hour = 0; hour < 5; hour++) {
    const heard = Promise.all([once(socket, "message"), once(socket, "ping")]);
    vi.advanceTimersByTime(HOUR);
    expect((await heard)[0]).toEqual([Buffer.alloc(0), true]);
    // The answer to this ping shows that the provider has had the answer to its own.
    socket.ping();
    await once(socket, "pong");
  }
  await channel.write(Buffer.from("alive"));
  await channel.endInput();
  expect(await ended).toEqual({ exit: { code: 0, signal: null } });
  expect(text()).toBe("alive");
  await channel.close();
});

test("a stream whose reader has stalled is sent nothing for an hour, and is then kept alive too", async () => {
  const server = await testServer();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const paused = new Promise((resolve) => {
    const { pause } = WebSocket.prototype;
    const spy = vi.spyOn(WebSocket.prototype, "pause").mockImplementation(function () {
      pause.call(this);
      if (this.url) resolve();
    });
    onTestFinished(() => spy.mockRestore());
  });
  const request = { command: sh("read go; head -c 5000000 /dev/zero"), pty: false, pipes: ["stdin"] };
  const { channel } = await open(kubernetesProvider(server.options), request, new Promise(() => {}));
  const [socket] = server.sockets.clients;
  await channel.write(Buffer.from("go\n"));
  await paused;
  const first = Promise.race([once(socket, "message"), once(socket, "ping")]);
  vi.advanceTimersByTime(3_500_000);
  await channel.write(Buffer.from("x"));
  expect(await first).toEqual([Buffer.from("\0x"), true]);
  const heard = once(socket, "message");
  vi.advanceTimersByTime(3_600_000);
  expect(await heard).toEqual([Buffer.alloc(0), true]);
  await channel.close();
});

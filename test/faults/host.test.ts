import { once } from "node:events";
import { createConsoleClient } from "@pstdio/console-client";
import { createMockHost, createMockProvider } from "@pstdio/host-mock";
import { localTerminal } from "@pstdio/host-node";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test } from "vitest";
import { hostOn, nodeProcess, stateFolder } from "../../packages/host-node/test/support/background.ts";
import { isRunning, tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { exitOf, mockSpawn } from "../support/driving.ts";

describe("when the screens' worker", () => {
  function faultyTerminal() {
    const logged = [];
    const logger = { info() {}, warn() {}, error: (line) => logged.push(line) };
    const terminal = localTerminal({
      logger,
      screenWorker: new URL("../programs/faulty-screen-worker.mjs", import.meta.url),
    });
    const faults = new BroadcastChannel("screen faults");
    onTestFinished(() => terminal.dispose().then(() => faults.close()));
    const bash = () => terminal.spawn("bash", { args: ["--norc"], env: { HOME: tempFolder(), PS1: "$ " } });
    return { bash, logged, strike: (fault) => faults.postMessage(fault) };
  }

  test.for([
    ["crashes", "crash", "crashed: a fault of the test's"],
    ["hangs", "hang", "hung"],
  ])("%s, programs live on, with their screens and turns", async ([, fault, cause]) => {
    const { bash, logged, strike } = faultyTerminal();
    const [idle, busy] = [await bash(), await bash()];
    await idle.run("echo header");
    await idle.resize(60, 10);
    const before = await idle.getScreen({ scrollback: true });
    const result = busy.run("seq 3000; read -s; seq 3001 6000", { interactive: true });
    await busy.waitFor({ text: /^3000$/m });

    strike(fault);
    await expect.poll(() => busy.modes().then(() => logged)).toEqual([expect.stringContaining(cause)]);
    await busy.write("\r");
    expect((await result).output).toBe(Array.from({ length: 6000 }, (_, n) => n + 1).join("\n"));
    expect(await idle.getScreen({ scrollback: true })).toEqual(before);
  });

  test("crashes after a command has ended, its turn still holds that command's output alone", async () => {
    const { bash, logged, strike } = faultyTerminal();
    const shell = await bash();
    await shell.submit("PS1='changed\\nlast: '; echo fig");
    strike("crash");
    await expect.poll(() => shell.modes().then(() => logged)).toHaveLength(1);
    expect((await shell.continueTurn()).text).toBe("fig");
  });

  test("crashes while a command is being answered, its run still gives the whole output", async () => {
    const { bash, logged, strike } = faultyTerminal();
    const shell = await bash();
    const result = shell.run("echo fig; read a; read b; echo plum", { interactive: true });
    await shell.submit("one");
    strike("crash");
    await expect.poll(() => shell.modes().then(() => logged)).toHaveLength(1);
    await shell.submit("two");
    expect((await result).output).toBe("fig\none\ntwo\nplum");
  });

  test("is brought down by one program's output each time, that output alone is left out", async () => {
    const { bash } = faultyTerminal();
    const [bystander, culprit] = [await bash(), await bash()];
    // With this much history, the bystander is still being drawn again when the next crash comes.
    await bystander.run("seq 100000");
    await culprit.run("echo before");
    // `read -t 0` only looks. With a real timeout, Bash drops a line that arrives just as the time runs out.
    await bystander.write(
      "stty -echo; until read -t 0; do printf '%s ' $((++n)); sleep 0.02; done; read; echo e''nd\r",
    );
    await culprit.write("for n in 1 2 3; do printf 'POI%s\\n' SON$n; read -s; done; echo a''live\r");
    for (const n of [1, 2, 3]) {
      await expect.poll(culprit.getOutput).toContain(`POISON${n}`);
      await culprit.getScreen();
      await culprit.write("\r");
    }
    expect((await culprit.waitFor({ text: "alive" })).lines).toContain("before");

    await bystander.write("\r");
    await bystander.waitFor({ text: /end$/m });
    const { scrollback, lines } = await bystander.getScreen({ scrollback: true });
    const shown = [...scrollback, ...lines].join("").replaceAll(" ", "");
    const printed = (await bystander.getOutput()).match(/(\d+ )+/g).at(-1);
    expect(shown).toContain(printed.replaceAll(" ", ""));
    expect(printed).toMatch(/^1 2 /);
  });
});

describe("an app that embeds the host", () => {
  async function startApp(handling) {
    const source = `import { localTerminal } from "@pstdio/host-node";
      ${handling}
      const handle = await localTerminal().spawn("sh", { args: ["-c", "trap '' HUP; echo $$; exec sleep 600"] });
      console.log((await handle.waitFor({ text: /^\\d+/ })).lines[0]);`;
    const app = nodeProcess(["--input-type=module", "-e", source]);
    const pid = Number(await app.line());
    onTestFinished(() => void (isRunning(pid) && process.kill(pid, "SIGKILL")));
    return { ...app, pid };
  }

  test.for(["SIGTERM", "SIGINT", "SIGHUP"])("still dies of %s, and its programs with it", async (signal) => {
    const { child, closed, pid } = await startApp("");
    child.kill(signal);
    expect(await closed).toEqual([null, signal]);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test.for([
    ["on", "process.exit(3)", [3, null]],
    ["once", "process.exit(3)", [3, null]],
    [
      "on",
      'process.listenerCount("SIGTERM") === 1 && process.removeAllListeners("SIGTERM").kill(process.pid)',
      [null, "SIGTERM"],
    ],
    ["once", 'process.kill(process.pid, "SIGTERM")', [null, "SIGTERM"]],
  ])("keeps a handler added with %s that ends in %s", async ([method, ending, status]) => {
    const handler = `() => { process.stdin.once("data", () => ${ending}); setImmediate(console.log, "tidying"); }`;
    const { child, closed, line, pid } = await startApp(`process.${method}("SIGTERM", ${handler});`);
    child.kill("SIGTERM");
    expect([await line(), isRunning(pid)]).toEqual(["tidying", true]);
    child.stdin.write("go");
    expect(await closed).toEqual(status);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("prints nothing on stderr through a flood and resizes, however slow its machine", async () => {
    const source = `import { createHost } from "@pstdio/host";
      import { ptyProvider } from "@pstdio/host-node";
      import { createTerminalClient } from "@pstdio/sdk/terminal";
      const host = createHost({ provider: ptyProvider(), approver: async () => "once" });
      const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
      const handle = await terminal.spawn("sh", { args: ["-c", "seq 5000; exec cat"], cols: 400 });
      await handle.waitFor({ text: "5000" });
      const now = performance.now.bind(performance);
      let lost = 0;
      performance.now = () => now() + (lost += 50);
      await handle.resize(40, 24);
      await handle.waitFor({ quietMs: 5000 });
      await host.dispose();`;
    const { child } = nodeProcess(["--input-type=module", "-e", source], { stdio: ["ignore", "pipe", "pipe"] });
    const [said, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([said.join(""), code]).toEqual(["", 0]);
  });
});

test.for([
  ["throws", () => JSON.parse("{")],
  ["rejects", () => Promise.reject(new Error("no"))],
  ["is missing", undefined],
])("a logger's method that %s is ignored", async ([, log]) => {
  const { terminal } = hostOn(
    stateFolder(),
    { logger: { info: log, warn: log, error: log } },
    { appId: "a", capabilities: ["terminal"], terminalCommandPrefixes: ["sh"] },
  );
  expect(await exitOf(await terminal.spawn("sh", { args: ["-c", "exit 3"] }))).toBe(3);
  expect((await terminal.exec("sh -c 'echo hi'")).output).toBe("hi\n");
});

test.for([true, false])(
  "a console closes when its device loses the capability (announced: %s)",
  async (isAnnounced) => {
    await using mock = createMockHost();
    const handlers = new Set();
    const device = {
      ...createMockProvider(),
      onCapabilitiesChange: (handler) => handlers.add(handler) && (() => handlers.delete(handler)),
    };
    const guest = mock.connect({ appId: "a", capabilities: ["system.console"] });
    guest.bind(device);
    const client = createConsoleClient(guest.peer);
    const line = await client.console.open(await client.environment.get());
    const reading = line.read().catch(({ code }) => code);
    await client.environment.get();

    device.capabilities = [];
    if (isAnnounced) {
      for (const handler of handlers) handler();
      expect(await reading).toBe("closed");
    }
    await expect(line.write("x")).rejects.toMatchObject({ code: "closed" });
    await guest.dispose();
    expect([device.channels[0].input, device.stillOpen(), handlers.size]).toEqual(["", [], 0]);
  },
);

test.for(["ctrl+c", "Ctrl+C", "\x03"])("%j overtakes the turns that are waiting", async (key) => {
  const { handle, channel } = await mockSpawn();
  channel.onInput((text) => channel.setBusy(text === "\r"));
  const [first, ...waiting] = ["one", "two", "three"].map((text) =>
    handle.submit(text).then(
      ({ reason }) => reason,
      ({ code }) => code,
    ),
  );
  await expect.poll(() => channel.input).toBe("one\r");
  await handle.key(key);
  expect([await first, await Promise.all(waiting), channel.input]).toEqual([
    "input",
    ["aborted", "aborted"],
    "one\r\x03",
  ]);
});

test("appBridgeSessions counts all of an app's guests, and no other app's", async () => {
  await using mock = createMockHost({ limits: { bridgeSessions: 2, appBridgeSessions: 3 } });
  const open = (appId) =>
    createTerminalSessionBridge(
      createGuestHost(mock.connect({ appId, capabilities: ["terminal.session"] }).peer),
    ).openSession({ cols: 80, rows: 24 });
  const [first] = await Promise.all([open("a"), open("a"), open("a"), open("b")]);
  await expect(open("a")).rejects.toMatchObject({
    code: "busy",
    message: expect.stringContaining("An app may have at most 3"),
  });
  await first.kill();
  await open("a");
});

describe("approvals", () => {
  function asking(grant, answer = "always") {
    const asked = [];
    const mock = createMockHost({ approver: async ({ word }) => asked.push(word) && answer });
    onTestFinished(() => mock.dispose());
    for (const name of ["./gradlew", "git", "cd"]) mock.program(name, (channel) => channel.exit());
    return {
      mock,
      asked,
      ...createTerminalClient(mock.connect({ appId: "a", capabilities: ["terminal"], ...grant }).peer),
    };
  }

  test.for(["./build.sh", "../build.sh", "bin/build", "/proc/self/cwd/build.sh"])(
    "%s is never offered always",
    async (program) => {
      const { terminal, asked, mock } = asking();
      for (const cwd of ["/one", "/two"]) await terminal.spawn(program, { cwd });
      expect([asked, mock.allowed.list()]).toEqual([[null, null], []]);
    },
  );

  test("a declared relative path covers spawn and exec", async () => {
    const { terminal, asked } = asking({ terminalCommandPrefixes: ["./gradlew"] });
    await terminal.spawn("./gradlew");
    expect([(await terminal.exec("./gradlew build")).exitCode, asked]).toEqual([0, []]);
  });

  test.for(["cd $HTTPS_PROXY", "cd /; cd ${HOME}x", "cd"])(
    "%j has no covered command, and is denied to a headless app",
    async (line) => {
      const { terminal, mock } = asking({ headless: true, terminalCommandPrefixes: ["git"] });
      await expect(terminal.exec(line)).rejects.toMatchObject({ code: "denied" });
      expect(mock.channels).toEqual([]);
      expect((await terminal.exec("cd $HOME && git status")).exitCode).toBe(0);
    },
  );
});

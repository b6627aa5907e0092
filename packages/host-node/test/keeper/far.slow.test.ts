import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { MAX_QUEUED_INPUT_BYTES, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { hostMethods } from "@pstdio/contract/schemas";
import { ptyProvider } from "@pstdio/host-node";
import { receiveStream } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { grant, keepersOf, nodeProcess, stateFolder } from "../support/background.ts";
import { linksTo, stdioCommand } from "../support/far.ts";
import { isRunning, localHost, tempFolder } from "../support/local-sessions.ts";

const page = { appId: "page", capabilities: ["terminal", "terminal.session"] };

const approvingHost = (options) => localHost({ approver: async () => "once", ...options });

/** A device whose keeper is in a folder of its own. Its variables are set where the near host cannot see them. */
function farDevice() {
  const [home, stateDir] = [tempFolder(), stateFolder()];
  const command = ["env", "-i", "-C", home, `HOME=${home}`, `TMPDIR=${home}`, `PATH=${process.env.PATH}`, "WHERE=far"];
  const keeper = { command: [...command, ...stdioCommand(stateDir)] };
  return { home, stateDir, provider: { ...ptyProvider({ env: "inherit" }), id: stateDir, keeper } };
}

function guestOf(host, guestGrant = grant) {
  const guest = host.connect(guestGrant);
  return { guest, terminal: createTerminalClient(guest.peer).terminal };
}

async function temporaryShell(terminal) {
  const shell = await terminal.spawnShell({ temporary: true, env: { SHELL: "/bin/bash", HISTFILE: "" } });
  return { shell, id: shell.id, pid: Number((await shell.run("echo $$")).output) };
}

describe("what reaches a far keeper", () => {
  test("only the guest's own folder and variables are sent", async () => {
    vi.stubEnv("NEAR_SECRET", "near");
    onTestFinished(() => vi.unstubAllEnvs());
    const { provider, home } = farDevice();
    const { terminal } = guestOf(approvingHost({ provider }));
    const line = 'echo "$PWD,$WHERE,$NEAR_SECRET,$GIVEN"';
    expect((await (await terminal.spawn("bash")).run(line)).output).toBe(`${home},far,,`);
    const shell = await terminal.spawn("bash", { cwd: "/usr", env: { GIVEN: "yes" } });
    expect((await shell.run(line)).output).toBe("/usr,far,,yes");
  });

  test("apps share one link, and each finds only its own sessions, on its own device", async () => {
    const [one, other] = [farDevice(), farDevice()];
    const host = approvingHost({ provider: one.provider });
    const apps = ["a", "b", "c", "d"].map((appId) => guestOf(host, { ...grant, appId }));
    const handles = await Promise.all(apps.map(({ terminal }) => terminal.spawn("sh")));
    expect(linksTo(one.stateDir)).toHaveLength(1);
    const [{ id }] = handles;
    const moved = guestOf(host, { ...grant, appId: "a" });
    expect(await moved.terminal.listSessions()).toMatchObject([{ id, appId: "a" }]);
    moved.guest.bind(other.provider);

    for (const { guest, terminal } of [apps[1], moved]) {
      expect((await terminal.listSessions()).map((session) => session.id)).not.toContain(id);
      expect(await terminal.attachSession(id)).toBeNull();
      await expect(guest.peer.call("terminal.kill", { id })).rejects.toMatchObject({ reason: "unknown-session" });
      await terminal.killSession(id);
    }
    expect(await apps[0].terminal.listSessions()).toMatchObject([{ id, live: true }]);
  });

  test("the near host asks for approval, and a denial reaches no keeper", async () => {
    const { provider, stateDir } = farDevice();
    const approver = vi.fn().mockResolvedValueOnce("denied").mockResolvedValueOnce("once");
    const { terminal } = guestOf(approvingHost({ provider, approver }));
    expect(await terminal.spawn("cat")).toBeNull();
    expect(linksTo(stateDir)).toEqual([]);
    const { id } = await terminal.spawn("cat");
    expect(approver).toHaveBeenCalledTimes(2);
    expect(await terminal.listSessions()).toMatchObject([{ id, command: "cat" }]);
  });

  test("the largest input arrives whole", async () => {
    const { terminal } = guestOf(approvingHost({ provider: farDevice().provider }));
    const script = `stty raw -echo; echo ready; head -c ${MAX_QUEUED_INPUT_BYTES} | wc -c; read line`;
    const handle = await terminal.spawn("sh", { args: ["-c", script] });
    await handle.waitFor({ text: "ready" });
    await handle.write(new Uint8Array(MAX_QUEUED_INPUT_BYTES).fill(97));
    await handle.waitFor({ text: `${MAX_QUEUED_INPUT_BYTES}` });
  });

  test("a temporary shell leaves nothing on the far disk", async () => {
    const { provider, stateDir, home } = farDevice();
    const { terminal } = guestOf(approvingHost({ provider }));
    const { shell, id } = await temporaryShell(terminal);
    await shell.run("echo private-words");
    await shell.kill();
    await (await terminal.spawn("sh", { args: ["-c", "echo stored-words"] })).waitFor({ exit: true });
    const onDisk = () =>
      [stateDir, home]
        .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
        .map((path) => (statSync(path).isFile() ? path + readFileSync(path, "latin1") : path))
        .join("\n");
    await expect.poll(onDisk).toContain("stored-words\r\n");
    expect(onDisk()).not.toMatch(new RegExp(`private-words|${id}`));
  });
});

describe("the end of far temporary shells", () => {
  test("closing a host ends none, and a logout at the next host ends only that app's", async () => {
    const { provider } = farDevice();
    const first = approvingHost({ provider });
    const own = await temporaryShell(guestOf(first, page).terminal);
    const others = await temporaryShell(guestOf(first, { ...page, appId: "other" }).terminal);
    const job = await guestOf(first, { ...grant, appId: page.appId }).terminal.spawn("sh");
    await first.dispose();

    const second = approvingHost({ provider });
    await guestOf(second, page).guest.dispose({ handOver: true });
    expect([own.pid, others.pid].map(isRunning)).toEqual([true, true]);
    await guestOf(second, page).guest.dispose();
    expect([own.pid, others.pid].map(isRunning)).toEqual([false, true]);
    expect(await guestOf(second, page).terminal.listSessions()).toMatchObject([{ id: job.id, live: true }]);
  });

  test("a logout spares a shell that another guest is using, also after that guest's link was lost", async () => {
    const { provider, stateDir } = farDevice();
    const user = guestOf(approvingHost({ provider }), page);
    const { shell, id, pid } = await temporaryShell(user.terminal);
    const [link] = linksTo(stateDir);
    process.kill(link, "SIGKILL");
    await expect.poll(() => isRunning(link)).toBe(false);
    await shell.getScreen();

    const leaver = guestOf(approvingHost({ provider }), page);
    await (await leaver.terminal.reattachSession(id)).getScreen();
    const own = await temporaryShell(leaver.terminal);
    await leaver.guest.dispose();
    expect([pid, own.pid].map(isRunning)).toEqual([true, false]);
    await user.guest.dispose();
    expect(isRunning(pid)).toBe(false);
  });

  test.each(["terminal", "terminal.session"])("revoking %s ends those started and taken over", async (capability) => {
    const { provider } = farDevice();
    const first = approvingHost({ provider });
    const earlier = await temporaryShell(guestOf(first, page).terminal);
    await first.dispose();
    const { guest, terminal } = guestOf(approvingHost({ provider }), page);
    await (await terminal.reattachSession(earlier.id)).run("true");
    const own = await temporaryShell(terminal);
    guest.revoke(capability);
    await expect.poll(() => [earlier.pid, own.pid].map(isRunning)).toEqual([false, false]);
  });

  test("revoking terminal fails a guest's waits and streams, and its background job runs on", async () => {
    const host = approvingHost({ provider: farDevice().provider });
    const { guest, terminal } = guestOf(host);
    const handle = await terminal.spawn("sh");
    const viewer = { reset: vi.fn(), write() {}, resize() {}, exit() {}, error: vi.fn() };
    handle.view(viewer);
    const waiting = handle.waitFor({ text: "never" }).catch((error) => error);
    await expect.poll(() => viewer.reset).toHaveBeenCalled();
    guest.revoke("terminal");
    expect((await waiting).message).toContain("revoked");
    await expect.poll(() => viewer.error).toHaveBeenCalled();
    await expect(handle.write("x")).rejects.toMatchObject({ code: "denied" });
    expect(await guestOf(host).terminal.listSessions()).toMatchObject([{ id: handle.id, live: true }]);
  });
});

describe("the program that serves a far keeper", () => {
  const bin = stdioCommand("").slice(0, 2);
  test.each([
    ["missing", ["no-pstdio-term", "stdio"], /no-pstdio-term.*Install Node and @pstdio\/cli/s],
    ["too old to have the command", [...bin, "not-yet-known"], /not a "pstdio-term stdio".*code 2.*not-yet-known/s],
    ["something else", ["sh", "-c", "echo Welcome to this machine; cat >/dev/null"], /not a "pstdio-term stdio"/],
  ])("one that is %s is named as the cause", async (_, command, message) => {
    const { terminal } = guestOf(approvingHost({ provider: { ...ptyProvider(), keeper: { command } } }));
    const failure = { code: "unavailable", reason: "unreachable", message: expect.stringMatching(message) };
    await expect(terminal.spawn("sh")).rejects.toMatchObject(failure);
    await expect(terminal.listSessions()).rejects.toMatchObject(failure);
  });

  test("is dead when its host has been disposed of, which leaves nothing to keep a process alive", async () => {
    const { provider, stateDir } = farDevice();
    const source = `
      import { createNodeHost, ptyProvider } from "@pstdio/host-node";
      import { createTerminalClient } from "@pstdio/sdk/terminal";
      const host = createNodeHost({ provider: { ...ptyProvider(), keeper: ${JSON.stringify(provider.keeper)} } });
      const { terminal } = createTerminalClient(host.connect(${JSON.stringify(grant)}).peer);
      terminal.onSessions(() => {});
      const shell = await terminal.spawn("bash");
      shell.onData(() => {});
      await shell.run("true");
      await host.dispose();
      console.log(process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length, shell.id);`;
    const child = nodeProcess(["--input-type=module", "-e", source]);
    const [timers, id] = (await child.line()).split(" ");
    expect([timers, linksTo(stateDir)]).toEqual(["0", []]);
    expect(await child.closed).toEqual([0, null]);

    const { guest, terminal } = guestOf(approvingHost({ provider }));
    await terminal.killSession(id);
    guest.peer.close();
    await expect.poll(() => [...linksTo(stateDir), ...keepersOf(stateDir)]).toEqual([]);
  });
});

/** Calls every method on a session, and gives all that came back apart from ids, times and counts of redraws. */
async function everyAnswer(host, guestGrant, home) {
  const { peer } = host.connect(guestGrant);
  const env = { HOME: home, HISTFILE: "", PS1: "$ ", LANG: "C.UTF-8" };
  const { id } = await peer.call("terminal.spawn", { program: "bash", cwd: "/usr", env, name: "all", cols: 60 });
  const answers = [];
  async function ask(name, params = {}) {
    const method = `terminal.${name}`;
    const given = "id" in hostMethods[method].params.def.shape ? { id, ...params } : params;
    const answer = await peer.call(method, given).catch(({ code, reason }) => ({ code, reason }));
    answers.push([method, answer]);
    return answer;
  }
  const shows = (text) =>
    expect.poll(async () => (await peer.call("terminal.screen", { id })).lines.join("\n")).toContain(text);
  const run = async (data) => ask("wait", { for: "command", ...(await ask("submit", { data, atPrompt: true })) });
  const turn = async (data) => ask("wait", { for: "turn", ...(await ask("submit", { data })) });
  function stream(name, params) {
    const events = [];
    const ended = new Promise((end, fail) => {
      const sink = { data() {}, event: (event) => events.push(event), end, fail };
      receiveStream(peer, { id: params?.stream ?? name, window: OUTPUT_WINDOW_BYTES }, sink);
    });
    return ask(name, { stream: name, ...params }).then(() => ({ events, ended }));
  }

  await run(String.raw`PS1='$ '; printf '\e[1;2;3;4;7;31;48;2;1;2;3mstyled\e[0m %070d\n' 0; seq 30; (exit 3)`);
  const streams = [await stream("view"), await stream("follow", { since: 0 })];
  await expect.poll(() => streams[0].events.map(({ kind }) => kind)).toContain("commands");
  await ask("screen", { scrollback: true, styles: true });
  await run("cd /; yes 'the same line again' | head -300");
  await run(String.raw`printf '\e[1;2;3;4;7;31;48;2;1;2;3mstyled\e[0m\n'`);
  await ask("screen", { styles: true });
  for (const name of ["lastEpisode", "modes", "state", "adopt", "output"]) await ask(name);
  await ask("episodes", { after: 0 });
  await ask("read");
  // Where a page is cut depends on how the output happened to arrive.
  (await ask("read", { maxChars: 50 })).text = "a part";
  await ask("history", { since: 0 });
  await ask("timeline");
  await ask("execHistory");
  await ask("mouse");
  await ask("signal", { signal: "SIGINT" });
  await ask("stage", { data: new TextEncoder().encode("echo "), offset: 0 });
  await ask("write", { data: "a", staged: 5 });
  await ask("type", { data: "b" });
  await ask("upload", { step: { kind: "cancel", file: "none" } });
  await ask("paste", { data: "c" });
  await ask("key", { name: "enter" });
  await ask("settled");
  await shows("\nabc\n$");
  await run("clear");
  await turn("read -p 'Proceed? (y/n) ' reply");
  for (const name of ["prompt", "state", "explain"]) await ask(name);
  await ask("options", { scroll: false });
  await ask("answer", { index: 0 });
  await run("echo $reply");
  await ask("resize", { cols: 70, rows: 20 });
  await ask("list");
  await ask("changes", { watch: "all" });
  await run("seq 1200");
  const late = await stream("view", { stream: "late" });
  await expect.poll(() => late.events.at(-1)?.seam).toBeDefined();
  const older = await stream("scrollback", { ...late.events.at(-1).seam, lines: 50 });
  answers.push(["stream", await older.ended, older.events]);
  await ask("clear");
  await run("exit 4");
  for (const name of ["exit", "kill", "describe", "live", "folders", "abandon"]) await ask(name);
  for (const { events, ended } of streams) answers.push(["stream", await ended, events]);
  await ask("remove");
  await ask("screen");

  const varying = /^(createdAt|lastActiveAt|at|version|seq|endSeq|end)$/;
  const steady = (key, value) => {
    if (value instanceof Uint8Array) return "bytes";
    if (typeof value === "number" && varying.test(key)) return "a number";
    // Each shell's marks carry a secret of its own.
    return typeof value === "string" ? value.replaceAll(id, "id").replace(/\x1b\][^\x07\x1b]*/g, "") : value;
  };
  return JSON.parse(JSON.stringify(answers, steady));
}

test("every method on a session gives the same answer from a far keeper as from the host", async () => {
  const { provider, home } = farDevice();
  const far = await everyAnswer(approvingHost({ provider }), grant, home);
  const local = await everyAnswer(approvingHost(), { ...grant, capabilities: ["terminal"] }, home);
  expect(far).toEqual(local);
  const onSessions = Object.keys(hostMethods).filter((method) =>
    hostMethods[method].needs.join().startsWith("terminal,operator"),
  );
  expect(onSessions).toContain("terminal.wait");
  expect(far.map(([method]) => method)).toEqual(expect.arrayContaining(onSessions));
  const refused = far.filter(([, answer]) => typeof answer?.code === "string").map(([method]) => method);
  expect(refused).toEqual(["terminal.mouse", "terminal.signal", "terminal.screen"]);
});

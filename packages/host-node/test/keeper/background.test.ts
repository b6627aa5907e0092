import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createMockProvider } from "@pstdio/host-mock";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";
import { addressIn, grant, historyOf, hostOn, hostProcess, keepersOf, stateFolder } from "../support/background.ts";
import { isRunning, localHost, pidIn, tempFolder } from "../support/local-sessions.ts";

const foreground = { ...grant, capabilities: ["terminal"] };
const echoing = { args: ["-c", 'echo $$ > pid; echo ready; while read line; do echo "got $line"; done'] };
const approver = async () => "once";

async function expectToAnswer(terminal, id) {
  expect(await terminal.listSessions()).toMatchObject([{ id, live: true }]);
  const handle = await terminal.reattachSession(id);
  await handle.write("hello\r");
  await expect.poll(() => historyOf(terminal, id)).toMatch(/ready.*got hello/s);
  return handle;
}

test("without background, a session dies with its host and stays listed, and no keeper starts", async () => {
  const [stateDir, cwd] = [stateFolder(), tempFolder()];
  const first = hostOn(stateDir, {}, foreground);
  const { id } = await first.terminal.spawn("sh", { ...echoing, cwd });
  const pid = await pidIn(join(cwd, "pid"));
  await first.host.dispose();
  expect(isRunning(pid)).toBe(false);
  expect(await hostOn(stateDir).terminal.listSessions()).toMatchObject([{ id, live: false }]);
  expect(keepersOf(stateDir)).toEqual([]);
});

test("with background, a session outlives its host, and the keeper leaves once it holds nothing", async () => {
  const [stateDir, cwd] = [stateFolder(), tempFolder()];
  const first = hostOn(stateDir);
  const { id } = await first.terminal.spawn("sh", { ...echoing, cwd });
  await first.host.dispose();

  const { terminal } = hostOn(stateDir);
  const handle = await expectToAnswer(terminal, id);
  const { pid } = addressIn(stateDir);
  await handle.kill();
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(await terminal.listSessions()).toMatchObject([{ id, live: false }]);
  expect(await historyOf(terminal, id)).toContain("got hello");

  const next = await terminal.spawn("sh", { ...echoing, cwd });
  await expect.poll(() => historyOf(terminal, next.id)).toContain("ready");
});

test("a host's process ends by itself when it has nothing more to do, and the session goes on", async () => {
  const stateDir = stateFolder();
  const host = hostProcess(
    stateDir,
    `const handle = await terminal.spawn("sh", ${JSON.stringify({ ...echoing, cwd: tempFolder() })});
    handle.detach();
    console.log(handle.id);`,
  );
  const id = await host.line();
  expect(await host.closed).toEqual([0, null]);
  await expectToAnswer(hostOn(stateDir).terminal, id);
});

test("Ctrl-C in the host's terminal does not reach the keeper", async () => {
  const stateDir = stateFolder();
  const host = hostProcess(
    stateDir,
    `setInterval(() => {}, 1000);
    console.log((await terminal.spawn("sh", ${JSON.stringify({ ...echoing, cwd: tempFolder() })})).id);`,
    { detached: true },
  );
  const id = await host.line();
  process.kill(-host.child.pid, "SIGINT");
  expect(await host.closed).toEqual([null, "SIGINT"]);
  await expectToAnswer(hostOn(stateDir).terminal, id);
});

test("while no host runs, output is recorded, the screen is kept and queries are answered", async () => {
  const [stateDir, cwd] = [stateFolder(), tempFolder()];
  const script = `until [ -e go ]; do sleep 0.01; done
    printf 'alone\\033[6n'; read -rs -d R reply; echo "\${reply#*[}" > reply; read`;
  const first = hostOn(stateDir);
  const { id } = await first.terminal.spawn("bash", { args: ["-c", script], cwd });
  await first.host.dispose();
  writeFileSync(join(cwd, "go"), "");
  await expect.poll(() => readFileSync(join(cwd, "reply"), "utf8")).toBe("1;6\n");

  const { terminal } = hostOn(stateDir);
  expect(await historyOf(terminal, id)).toContain("alone");
  expect(JSON.stringify(await (await terminal.reattachSession(id)).getScreen())).toContain("alone");
});

test("a background program gets the folder and the variables that a local one gets", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const stateDir = stateFolder();
  const variables = async (guestGrant, allow) => {
    const host = localHost({ stateDir, approver, env: { allow: ["NOT_THIS_PROVIDERS"] } });
    const guest = host.connect(guestGrant);
    guest.bind(ptyProvider({ env: { allow } }));
    const { terminal } = createTerminalClient(guest.peer);
    const { id } = await terminal.spawn("sh", {
      args: ["-c", "pwd; env | sort; echo end; read x"],
      cwd: "packages",
      env: { GIVEN: "1" },
    });
    await expect.poll(() => historyOf(terminal, id)).toMatch(/\nend\r\n/);
    return historyOf(terminal, id);
  };
  vi.stubEnv("PATH", "/usr/bin:/bin");
  for (const name of ["AGENT_KEY", "HOST_SECRET", "NOT_THIS_PROVIDERS", "PAGER"]) vi.stubEnv(name, "set");
  const kept = await variables(grant, ["AGENT_KEY"]);
  expect(kept).toBe(await variables(foreground, ["AGENT_KEY"]));
  expect(kept).toMatch(/AGENT_KEY=set.*GIVEN=1/s);
  expect(kept).not.toMatch(/HOST_SECRET|NOT_THIS|ELECTRON/);

  // The same keeper, for a host that has other variables.
  delete process.env.PAGER;
  expect(await variables(grant, [])).not.toMatch(/AGENT_KEY|^PAGER/m);
});

test("an allowed name does not come to mean a file in the working folder", async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  const [stateDir, cwd] = [stateFolder(), tempFolder()];
  mkdirSync(join(cwd, "bin"));
  writeFileSync(join(cwd, "bin", "sh"), "#!/bin/sh\necho planted\n", { mode: 0o755 });
  vi.stubEnv("PATH", "bin:/usr/bin:/bin");
  const { terminal } = hostOn(stateDir);
  const { id } = await terminal.spawn("sh", { args: ["-c", "echo real"], cwd });
  await expect.poll(() => historyOf(terminal, id)).toBe("real\r\n");
});

test("background says that it needs a stateDir, and the local PTY", async () => {
  await expect(hostOn(undefined).terminal.spawn("sh")).rejects.toThrow(/stateDir/);
  const elsewhere = hostOn(stateFolder(), { provider: createMockProvider() });
  await expect(elsewhere.terminal.spawn("sh")).rejects.toThrow(/local/);
});

test("a watch of the list follows a background shell's folder, and a later watch starts there", async () => {
  const [stateDir, cwd, next] = [stateFolder(), tempFolder(), tempFolder()];
  const watch = (terminal) => {
    const folders = [];
    onTestFinished(terminal.onSessions((sessions) => folders.push(...sessions.map((each) => each.cwd))));
    return folders;
  };
  const { terminal } = hostOn(stateDir);
  const folders = watch(terminal);
  const shell = await terminal.spawn("bash", { cwd });
  await expect.poll(() => folders.at(-1)).toBe(cwd);
  await shell.run(`cd ${next}`);
  await expect.poll(() => folders.at(-1)).toBe(next);
  const later = watch(hostOn(stateDir).terminal);
  await expect.poll(() => later[0]).toBe(next);
});

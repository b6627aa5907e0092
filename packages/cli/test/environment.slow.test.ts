import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { gitRemote } from "../../host-node/test/support/git-remote.ts";
import { sshd } from "../../host-node/test/support/sshd.ts";
import { FRAME_TOKENS_PATH } from "../src/dashboard/frame-tokens.ts";
import { startMcpWith, stateFolder } from "./mcp/client.ts";
import { keeperOf, run, startServe } from "./run-cli.ts";
import { sessionCli } from "./session-cli.ts";

const VARIABLES = {
  SOME_API_KEY: "hunter2",
  JAVA_HOME: "/jdk",
  SSH_AUTH_SOCK: "/none/agent",
  HTTPS_PROXY: "http://me:pw@proxy.invalid",
  TMUX: "/none,1,0",
};
const PRINT = `console.log("[" + ${JSON.stringify(Object.keys(VARIABLES))}.filter((name) => name in process.env) + "]")`;

afterEach(() => vi.unstubAllEnvs());

test("new gives the whole environment, which neither the store, the keeper nor the next program keeps", async () => {
  const { output, stateDir } = sessionCli();
  async function names(name) {
    await output("new", "--name", name, process.execPath, "-e", PRINT);
    return output("read", name, "--follow");
  }
  for (const [name, value] of Object.entries(VARIABLES)) vi.stubEnv(name, value);
  await output("new", "sleep", "1000");
  expect(await names("first")).toBe("[SOME_API_KEY,JAVA_HOME,SSH_AUTH_SOCK,HTTPS_PROXY]\n");
  for (const name of Object.keys(VARIABLES)) vi.stubEnv(name, undefined);
  expect(await names("second")).toBe("[]\n");

  const files = readdirSync(stateDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = [...files.map(({ parentPath, name }) => join(parentPath, name)), `/proc/${keeperOf(stateDir)}/environ`];
  expect(files.length).toBeGreaterThan(3);
  expect(paths.filter((path) => readFileSync(path).includes("hunter2"))).toEqual([]);
});

test.for([
  [[], "[JAVA_HOME]"],
  [["--inherit-env", "SSH_AUTH_SOCK", "--inherit-env", "HTTPS_PROXY"], "[JAVA_HOME,SSH_AUTH_SOCK,HTTPS_PROXY]"],
])("with the flags %j, a model's programs get %s", async ([flags, expected]) => {
  const mcp = await startMcpWith(VARIABLES, stateFolder(), ...flags);
  expect(await mcp.call("exec", { command: `node -e '${PRINT}'` })).toContain(expected);
  expect(await mcp.call("spawn", { program: "node", args: ["-e", PRINT] })).toContain(expected);
});

test("--inherit-env refuses a value or a pattern, and does not repeat it", async () => {
  for (const name of ["KEY=hunter2", "AWS_*"]) {
    const { code, stderr } = await run("mcp", "--state-dir", stateFolder(), "--allow", "echo", "--inherit-env", name);
    expect([code, stderr.includes("exact names"), stderr.includes("hunter2")]).toEqual([2, true, false]);
  }
});

test.skipIf(!sshd)("git pushes through an ssh-agent in a dashboard's shell, and not in the example's", async () => {
  const remote = await gitRemote();
  const { origin, token } = await startServe(onTestFinished, { ...VARIABLES, SSH_AUTH_SOCK: remote.socket });
  function connect(token) {
    const peer = connectToServer(origin, { token, WebSocket });
    onTestFinished(() => peer.close());
    return peer;
  }
  const response = await fetch(origin + FRAME_TOKENS_PATH, { headers: { authorization: `Bearer ${token}` } });
  const example = connect((await response.json()).granted);
  const line = 'echo "[$SOME_API_KEY|$JAVA_HOME|$TMUX]"';

  const foreign = await createTerminalClient(example).terminal.spawnShell();
  expect((await foreign.run(line)).output).toContain("[||]");
  expect((await foreign.run(remote.push)).output).toContain("Permission denied (publickey)");
  const bridged = await createTerminalSessionBridge(createGuestHost(example)).openSession({ cols: 80, rows: 24 });
  let shown = "";
  bridged.onData((chunk) => (shown += Buffer.from(chunk)));
  bridged.write(`${line}\r`);
  await expect.poll(() => shown).toContain("[||]");
  expect(await remote.hasPushed()).toBe(false);

  const own = await createTerminalClient(connect(token)).terminal.spawnShell({ temporary: true });
  expect((await own.run(line)).output).toContain("[hunter2|/jdk|]");
  expect(await own.run(remote.push)).toMatchObject({ exitCode: 0 });
  expect(await remote.hasPushed()).toBe(true);
});

import { readFileSync } from "node:fs";
import { createNodeHost, localTerminal } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { TOOLCHAIN_VARIABLES } from "@pstdio/terminal-rules/session";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { PERSONAL_VARIABLES } from "../../src/pty/environment.ts";
import { gitRemote } from "../support/git-remote.ts";
import { localHost } from "../support/local-sessions.ts";
import { sshd } from "../support/sshd.ts";

const SECRETS = {
  OPENAI_API_KEY: "key",
  AWS_SECRET_ACCESS_KEY: "key",
  NPM_TOKEN: "key",
  GOPROXY: "key",
  UNLISTED: "key",
};
const TOOLCHAIN = { JAVA_HOME: "/jdk", VIRTUAL_ENV: "/venv", PYTHONPATH: "/lib", NVM_DIR: "/nvm", GOPATH: "/go" };
const PERSONAL = { SSH_AUTH_SOCK: "/none/agent", KUBECONFIG: "/none/kube", DISPLAY: ":77", WAYLAND_DISPLAY: "w-77" };
const OUTER = { TMUX: "/none,1,0", TMUX_PANE: "%1", COLUMNS: "7", LINES: "3", TERM_PROGRAM: "outer" };
const ALL = { ...SECRETS, ...TOOLCHAIN, ...PERSONAL, ...OUTER };

afterEach(() => vi.unstubAllEnvs());

function guestOf(options = {}) {
  const grant = { appId: "a", capabilities: ["terminal"], terminalCommandPrefixes: ["ls", "env"], headless: true };
  return createTerminalClient(localHost(options).connect(grant).peer).terminal;
}

function own(options) {
  const terminal = localTerminal(options);
  onTestFinished(() => terminal.dispose());
  return terminal;
}

/** Those of `variables` that reach a program, which must be the same on a terminal and with none. */
async function passed(terminal, variables = ALL) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const among = (text) =>
    Object.fromEntries(Object.entries(variables).filter((entry) => text.split("\n").includes(entry.join("="))));
  const handle = await terminal.spawn("env");
  await handle.waitFor({ exit: true });
  const found = among((await handle.read()).text);
  expect(among((await terminal.exec("env")).output)).toEqual(found);
  return found;
}

test("a guest's program gets no secret, toolchain setting or agent", async () => {
  expect(await passed(guestOf(), { ...ALL, EDITOR: "ed" })).toEqual({ EDITOR: "ed" });
});

test("localTerminal passes on toolchain settings, the agent and the display, and no secret", async () => {
  expect(await passed(own())).toEqual({ ...TOOLCHAIN, ...PERSONAL });
});

test("localTerminal adds the names that are allowed", async () => {
  expect(await passed(own({ env: { allow: ["NPM_TOKEN"] } }))).toEqual({ ...TOOLCHAIN, ...PERSONAL, NPM_TOKEN: "key" });
});

test.for([
  ["createNodeHost", guestOf],
  ["localTerminal", own],
])('%s with env: "inherit" passes on all but what describes the outer terminal', async ([, make]) => {
  expect(await passed(make({ env: "inherit" }))).toEqual({ ...SECRETS, ...TOOLCHAIN, ...PERSONAL });
});

test.for(["all", true, { allow: "PATH" }])("env: %j is invalid", (env) => {
  for (const make of [createNodeHost, localTerminal]) {
    expect(() => make({ env })).toThrow(expect.objectContaining({ code: "invalid" }));
  }
});

test("a guest that may run only ls cannot read a proxy's password, unless the name is allowed", async () => {
  vi.stubEnv("HTTPS_PROXY", "http://me:hunter2@proxy.invalid:3128");
  expect((await guestOf().exec("ls -d $HTTPS_PROXY")).output).toBe(".\n");
  expect((await guestOf({ env: { allow: ["HTTPS_PROXY"] } }).exec("ls -d $HTTPS_PROXY")).output).toContain("hunter2");
});

test.for(["token@x.invalid", "http://token@[::1]:3128", "https://x.invalid/?key=token"])(
  "a guest does not get the proxy %s",
  async (address) => expect(await passed(guestOf(), { HTTPS_PROXY: address })).toEqual({}),
);

test("only proxy addresses with a password or a token are withheld, and not from the user's own code", async () => {
  const open = { HTTP_PROXY: "http://proxy.invalid:3128", http_proxy: "http://[::1]:3128", NO_PROXY: "a:1,b" };
  const secret = {
    HTTPS_PROXY: "me:pw@proxy.invalid:1",
    https_proxy: "http://me:p/w#@x.invalid",
    ALL_PROXY: "socks5h://:pw@x.invalid",
    all_proxy: "https://token@x.invalid",
  };
  expect(await passed(guestOf(), { ...open, ...secret })).toEqual(open);
  expect(await passed(own(), { ...open, ...secret })).toEqual({ ...open, ...secret });
});

test.skipIf(!sshd)("git pushes through an ssh-agent from localTerminal, which a guest cannot", async () => {
  const remote = await gitRemote();
  vi.stubEnv("SSH_AUTH_SOCK", remote.socket);
  const { peer } = localHost({ approver: async () => "once" }).connect({ appId: "a", capabilities: ["terminal"] });
  expect((await createTerminalClient(peer).terminal.exec(remote.push)).output).toContain(
    "Permission denied (publickey)",
  );
  expect(await remote.hasPushed()).toBe(false);
  expect(await own().exec(remote.push)).toMatchObject({ exitCode: 0 });
  expect(await remote.hasPushed()).toBe(true);
});

test("the docs list every variable that localTerminal adds", () => {
  const page = readFileSync(new URL("../../../../docs/api/variables.md", import.meta.url), "utf8");
  expect([...TOOLCHAIN_VARIABLES, ...PERSONAL_VARIABLES].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

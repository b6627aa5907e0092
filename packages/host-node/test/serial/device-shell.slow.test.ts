import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import * as contract from "@pstdio/contract";
import { localTerminal } from "@pstdio/host-node";
import { serialProvider } from "@pstdio/host-node/serial";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { transformSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { exitOf } from "../../../../test/support/driving.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { localHost, tempFolder } from "../support/local-sessions.ts";

const socat = systemProgram("socat");
const grant = { appId: "app", capabilities: ["terminal", "system.console"], headless: true };

/** The provider that docs/adapters.md begins with. */
function documentedProvider() {
  const page = readFileSync(new URL("../../../../docs/adapters.md", import.meta.url), "utf8");
  const { code } = transformSync(/^```ts\n(.*?)^```/ms.exec(page)[1], { loader: "ts", format: "cjs" });
  const [module, require] = [{}, createRequire(import.meta.url)];
  new Function("require", "module", code)((name) => (name === "@pstdio/contract" ? contract : require(name)), module);
  return module.exports.tcpProvider;
}

/** Starts a shell on a terminal of its own, at the far end of `address`. */
function shellAt(address, stdio = "ignore") {
  const env = { PATH: process.env.PATH, PS1: "board$ ", HOME: tempFolder() };
  const child = spawn(socat, [address, "exec:sh -i,pty,setsid,ctty,stderr,sane"], { env, stdio });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill() && exited);
  return child;
}

async function tcpDevice() {
  const server = createServer((socket) => {
    const { stdin, stdout } = shellAt("stdio", ["pipe", "pipe", "ignore"]);
    stdout.pipe(socket.on("error", () => {})).pipe(stdin.on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return documentedProvider()("127.0.0.1", server.address().port);
}

async function serialDevice() {
  const path = join(tempFolder(), "port");
  shellAt(`pty,rawer,link=${path}`);
  await expect.poll(() => existsSync(path)).toBe(true);
  return serialProvider({ path });
}

/** A serial line's first prompt is printed before anybody listens, so this asks for another. */
async function shellOf(terminal) {
  const shell = await terminal.spawnShell();
  await shell.write("echo $((6 * 7))up\r");
  await shell.waitFor({ text: /42up\s+board\$/ });
  return shell;
}

describe.skipIf(!socat).for([
  ["the TCP provider of the docs", tcpDevice],
  ["a serial line", serialDevice],
])("%s", ([, device]) => {
  test("localTerminal drives its shell, which has hooks only once it is adopted", async () => {
    await using terminal = localTerminal({ provider: await device() });
    const shell = await shellOf(terminal);
    expect((await shell.submit("echo $((1 + 2))")).text).toBe("3");
    await expect(shell.run("echo hi")).rejects.toMatchObject({ message: expect.stringContaining("adoptShell") });
    await shell.adoptShell();
    expect(await shell.run("cd /usr; echo hi; (exit 5)")).toEqual({ output: "hi", exitCode: 5, cwd: "/usr" });
  });

  test.for(grant.capabilities)("a guest needs no approval, and revoking %s frees the device", async (capability) => {
    const host = localHost({ provider: await device() });
    const [first, second] = [host.connect(grant), host.connect(grant)];
    const { id } = await shellOf(createTerminalClient(first.peer).terminal);
    const { terminal } = createTerminalClient(second.peer);
    const watcher = await terminal.reattachSession(id);
    first.revoke(capability);
    await exitOf(watcher);
    await expect.poll(() => terminal.spawnShell()).toHaveProperty("id");
  });
});

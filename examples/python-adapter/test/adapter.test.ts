import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { createConsoleClient } from "@pstdio/console-client";
import { createHost } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { systemProgram } from "../../../test/support/system.ts";
import { startAdapter } from "../start-adapter.js";

const python = systemProgram("python3");

function connect(program = python) {
  const adapter = startAdapter(program);
  const host = createHost({ provider: adapter.provider });
  onTestFinished(() => host.dispose().then(() => adapter.peer.close()));
  const guest = host.connect({ appId: "test", capabilities: ["system.console"] });
  const client = createConsoleClient(guest.peer);
  const open = async () => client.console.open({ binding: (await client.environment.get()).binding });
  return { ...adapter, guest, open };
}

describe.skipIf(!python)("the Python adapter", () => {
  test("runs a line in a shell, and the example then exits", async () => {
    const { stdout } = await promisify(execFile)(process.execPath, ["main.js"], {
      cwd: new URL("..", import.meta.url),
    });
    expect(stdout).toContain("A shell under Python, sized 30 100");
  });

  test("fails its consoles when it crashes, and the host lives", async () => {
    const { child, guest, open } = connect();
    const shell = await open();
    child.kill("SIGKILL");
    const drain = async () => {
      while (await shell.read());
    };
    const gone = { code: "failed", message: expect.stringContaining("The adapter is gone") };
    await expect(drain()).rejects.toMatchObject(gone);
    await shell.close();
    await expect(open()).rejects.toMatchObject(gone);
    guest.bind(createMockProvider());
    expect((await open()).resizable).toBe(true);
  });

  test("gives a program the short list of variables, and those of the request", async () => {
    const kept = { TZ: "UTC", LC_TIME: "C", XDG_DATA_HOME: "/data", HTTP_PROXY: "http://proxy.invalid:1" };
    const secrets = { API_KEY: "secret", LC_TOKEN: "secret", HTTPS_PROXY: "https://secret@proxy.invalid" };
    for (const [name, value] of Object.entries({ ...kept, ...secrets })) vi.stubEnv(name, value);
    onTestFinished(() => vi.unstubAllEnvs());
    const request = { cols: 80, rows: 24, command: ["env"], env: { ASKED: "for" }, pty: false };
    let text = "";
    await new Promise((end, fail) => {
      const write = async (bytes) => void (text += Buffer.from(bytes));
      connect().provider.open(request, { write, end, fail }, new AbortController().signal).catch(fail);
    });
    expect(Object.fromEntries(text.split("\n").map((line) => line.split("=")))).toMatchObject({
      ...kept,
      ASKED: "for",
    });
    expect(Object.keys(secrets).filter((name) => text.includes(`${name}=`))).toEqual([]);
  });

  test("names an interpreter that is missing", async () => {
    await expect(connect("no-such-python").open()).rejects.toThrow("no-such-python ENOENT");
  });

  test("names a program that is missing", async () => {
    const request = { cols: 80, rows: 24, command: ["no-such-program"] };
    await expect(connect().provider.open(request, {}, new AbortController().signal)).rejects.toThrow("no-such-program");
  });

  test("exits when its host goes", async () => {
    const { child, peer, open } = connect();
    await open();
    peer.close();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  const checks = providerChecks({
    setUp: () => startAdapter(python),
    tearDown: ({ peer }) => peer.close(),
    unplug: ({ child }) => child.kill("SIGKILL"),
  });
  for (const { name, run } of checks) test.concurrent(name, run);
});

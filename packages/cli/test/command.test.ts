import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { expect, test } from "vitest";
import { WebSocket } from "ws";
import manifest from "../package.json" with { type: "json" };
import { isAlive, run, startServe } from "./run-cli.ts";

test("prints its version and its help", async () => {
  expect(await run("--version")).toEqual({ code: 0, stdout: `${manifest.version}\n`, stderr: "" });
  expect(await run("--help")).toMatchObject({ code: 0, stdout: expect.stringMatching(/Commands:\n {2}serve /) });
  expect(await run("serve", "-h")).toMatchObject({ code: 0, stdout: expect.stringMatching(/--port.*--state-dir/s) });
});

test("lists its commands and exits with 2 when it is given none", async () => {
  expect(await run()).toEqual({ code: 2, stdout: "", stderr: (await run("--help")).stdout });
});

const PORT_RANGE = "It must be a number from 0 to 65535.";

test.each([
  [["sevre"], "unknown command 'sevre'\n(Did you mean serve?)"],
  [["serve", "--prot", "1"], "unknown option '--prot'\n(Did you mean --port?)"],
  [["serve", "now"], "too many arguments for 'serve'. Expected 0 arguments but got 1."],
  [["serve", "--port"], "option '--port <number>' argument missing"],
  [["serve", "--state-dir", "--port=1"], "--state-dir needs a value"],
  [["serve", "--state-dir", ""], "--state-dir needs a value"],
  [["serve", "--host="], "--host needs a value"],
  [["serve", "--port", "65536"], `option '--port <number>' argument '65536' is invalid. ${PORT_RANGE}`],
  [["serve", "--port", "8e1"], `option '--port <number>' argument '8e1' is invalid. ${PORT_RANGE}`],
  [["\x1b[2J"], "unknown command '\\u001b[2J'"],
])("explains the command line %j and exits with 2", async (args, message) => {
  expect(await run(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(`: ${message}\n`) });
});

test("says that a port is in use and exits with 1", async () => {
  const { origin, stateDir } = await startServe();
  const { port } = new URL(origin);
  const stderr = expect.stringMatching(new RegExp(`^pstdio-term: port ${port} is already in use.*\n$`));
  expect(await run("serve", "--port", port, "--state-dir", stateDir)).toEqual({ code: 1, stdout: "", stderr });
});

test.each(["SIGINT", "SIGTERM"])(
  "%s stops it and leaves no process, even one that ignores a hangup",
  async (signal) => {
    const { child, exited, origin, token } = await startServe();
    const bridge = createTerminalSessionBridge(createGuestHost(connectToServer(origin, { token, WebSocket })));
    const command = ["sh", "-c", "trap '' HUP; echo $$; exec sleep 1000"];
    const session = await bridge.openSession({ command, cols: 80, rows: 24 });
    const pid = Number.parseInt(Buffer.from(await new Promise((resolve) => session.onData(resolve))), 10);
    expect(isAlive(pid)).toBe(true);
    child.kill(signal);
    expect(await exited).toEqual([0, null]);
    expect(isAlive(pid)).toBe(false);
  },
);

test("serves the page to anyone, and the frame's tokens only to the page's token", async () => {
  const { origin, token } = await startServe();
  const get = (path, bearer) => fetch(origin + path, { headers: bearer ? { authorization: `Bearer ${bearer}` } : {} });
  for (const path of ["/", "/extension.html"]) {
    const policy = (await get(path)).headers.get("content-security-policy");
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toContain("unsafe");
  }
  expect((await get("/..%2fbin.js")).status).toBe(404);

  const { granted, ungranted } = await (await get("/frame-tokens", token)).json();
  expect(new Set([token, granted, ungranted]).size).toBe(3);
  for (const bearer of [undefined, "wrong", granted]) expect((await get("/frame-tokens", bearer)).status).toBe(401);
});

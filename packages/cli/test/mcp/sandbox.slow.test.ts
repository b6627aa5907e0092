import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../../host-node/test/support/local-sessions.ts";
import { bwrap, descendantsOf, isRunning, outsideServer } from "../../../host-node/test/support/sandboxes.ts";
import { BIN, connectMcp } from "./client.ts";

async function start(...flags) {
  const [cwd, home] = [tempFolder(), tempFolder()];
  const args = [BIN, "mcp", "--sandbox", "--state-dir", join(cwd, ".state"), ...flags];
  return { cwd, home, ...(await connectMcp({ command: process.execPath, args, cwd, env: { HOME: home } })) };
}

const get = (port) =>
  `node -e 'fetch("http://127.0.0.1:${port}").then((r) => r.text(), () => "refused").then(console.log)'`;

describe.skipIf(!bwrap)("mcp --sandbox", () => {
  test("a model starts a dev server, calls it from a second session, and edits a file that it serves", async () => {
    const { cwd, home, call, spawn, pid, endInput } = await start();
    writeFileSync(join(home, "key"), "private");
    writeFileSync(join(cwd, "page.txt"), "first draft");
    const serve = `http.createServer((_, reply) => reply.end(fs.readFileSync("page.txt"))).listen(3000, () => console.log("up on", 3000))`;
    const server = await spawn("node", "-e", serve);
    await expect.poll(() => call("screen", { id: server })).toContain("up on 3000");

    const id = await spawn("bash");
    expect(await call("run", { id, command: get(3000) })).toContain("first draft");
    await call("exec", { command: 'echo "$(echo second) draft" > page.txt' });
    expect(readFileSync(join(cwd, "page.txt"), "utf8")).toBe("second draft\n");
    expect(await call("run", { id, command: get(3000) })).toContain("second draft");
    expect(await call("spawn", { program: "printenv", args: ["PORT"], env: { PORT: "eighty" } })).toContain("eighty");

    expect(await call("exec", { command: `cat ${home}/key` })).toContain("No such file");
    expect(existsSync(join(cwd, ".state/sessions", id))).toBe(true);
    expect(await call("exec", { command: "ls .state/sessions" })).toContain("No such file");

    const started = [pid, ...descendantsOf(pid)];
    endInput();
    await expect.poll(() => started.filter(isRunning)).toEqual([]);
  });

  test.each([
    [[], "refused"],
    [["--network"], "outside"],
  ])("with %j, a call to a server outside gives %s", async (flags, answer) => {
    const { port } = await outsideServer();
    expect(await (await start(...flags)).call("exec", { command: get(port) })).toContain(answer);
  });

  test("--allow narrows it", async () => {
    const { call, fail, home } = await start("--allow", "ls");
    expect(await fail("exec", { command: "cat /etc/passwd" })).toContain("Only these programs are allowed: ls.");
    expect(await call("exec", { command: `ls ${home}` })).toContain("No such file");
  });
});

test.each([
  [["--sandbox", "--keep"], "--keep cannot go with --sandbox"],
  [["--sandbox", "--inherit-env", "TOKEN"], "--inherit-env cannot go with --sandbox"],
  [["--allow", "git", "--network"], "--network needs --sandbox"],
  [["--sandbox", "--allow", ","], "--allow is needed"],
  [["--sandbox"], "must not be or contain the user's home"],
])("mcp %j in the home folder is refused", (flags, problem) => {
  const cwd = tempFolder();
  const { status, stderr } = spawnSync(process.execPath, [BIN, "mcp", ...flags], { cwd, env: { HOME: cwd } });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining(problem)]);
});

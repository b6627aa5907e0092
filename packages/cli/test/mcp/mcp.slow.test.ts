import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { MAX_MCP_TEXT_CHARS } from "@pstdio/contract";
import { expect, test } from "vitest";
import { fixture } from "../../../../test/support/real-programs.ts";
import { isAlive, keeperOf, run } from "../run-cli.ts";
import { startMcp, stateFolder } from "./client.ts";
import { operatorOn } from "./operator.ts";

test("drives a REPL through a timeout, a runaway pattern and its exit", async () => {
  const folder = stateFolder();
  const { client, call, fail, spawn } = await startMcp(folder);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).join(" ")).toBe(
    "exec spawn run adopt submit type key click answer read screen wait list kill",
  );
  expect(tools[0].description).toContain("node, echo, sleep");
  expect(tools[0].inputSchema.required).toEqual(["command"]);

  const id = await spawn("node");
  expect(await call("submit", { id, text: "6 * 7" })).toMatch(/^Turn ended \(input\).*\nOutput:\n42\n/);
  expect(await call("submit", { id, text: "process.cwd()" })).toContain(realpathSync(folder));
  expect(await call("key", { id, keys: ["2", "*", "9", "enter"] })).toMatch(/^18$/m);
  expect(await fail("key", { id, keys: ["return!"] })).toContain("Sent 0 of 1 keys");
  expect(await call("submit", { id, text: '"a".repeat(60) + "!"', until: "a!" })).toContain("Turn ended (until)");
  expect(await fail("wait", { id, regex: "(a+)+$" })).toContain("takes too long");
  expect(await fail("wait", { id, regex: "(" })).toContain("Invalid regular expression");
  expect(await call("wait", { id, regex: "^4\\d$" })).toContain("42");
  for (const wanted of [{ text: "never" }, { regex: "never" }]) {
    expect(await fail("wait", { id, ...wanted, timeoutMs: 50 })).toMatch(/^Waited 50 ms.*left running/);
  }
  expect(await fail("wait", { id, text: "42", state: "exit" })).toContain("only one");
  expect(await fail("wait", { id, txt: "42" })).toContain("txt");

  expect(await call("submit", { id, text: "process.exit(3)" })).toMatch(/^Turn ended \(exit\).*Exit code 3/s);
  expect(await call("screen", { id })).toMatch(/^The program has exited.*^42$/ms);
  expect(await fail("wait", { id, regex: "never" })).toContain("exited while waiting");
  expect(await call("list")).toBe(`${id} ended node`);
});

test("lists a menu's options and answers it", async () => {
  const { call, fail, spawn } = await startMcp(stateFolder());
  const id = await spawn(
    "node",
    fixture("menus"),
    "inquirer",
    '[{"name":"Yes"},{"name":"Later"},{"name":"No"}]',
    "[0]",
  );
  expect(await call("wait", { id, state: "menu" })).toMatch(/then\?\n0: Yes \(highlighted\)\n1: Later\n2: No$/);
  expect(await fail("submit", { id, text: "No thanks" })).toContain("Choose with answer");
  expect(await fail("answer", { id, choice: "e" })).toContain("must fit exactly one option");
  await fail("answer", { id, index: 3 });
  expect(await call("answer", { id, index: 2 })).toContain('Chose "No"');
  expect(await call("wait", { id, state: "exit" })).toMatch(/Exit code 0/);
  expect(await call("read", { id, since: 0 })).toContain("answers 2 end");
  expect(await fail("answer", { id, index: 0 })).toContain("No menu is waiting");
});

test("shows tick boxes, and leaves the chosen ones ticked", async () => {
  const { call, spawn } = await startMcp(stateFolder());
  const id = await spawn(
    "node",
    fixture("menus"),
    "inquirer boxes",
    '[{"name":"a"},{"name":"b"},{"name":"c"}]',
    "[[1]]",
  );
  expect(await call("wait", { id, state: "menu" })).toContain("0: [ ] a (highlighted)\n1: [x] b\n2: [ ] c");
  expect(await call("answer", { id, choices: ["a", "c"] })).toContain('Chose ["a","c"]');
  await call("wait", { id, state: "exit" });
  expect(await call("read", { id, since: 0 })).toContain("answers 0 2 end");
});

test("types and clicks in a session that it knows by name", async () => {
  const { call, fail } = await startMcp(stateFolder());
  const start = () => call("spawn", { program: "node", args: [fixture("stage")], name: "stage" });
  await start();
  expect(await call("click", { id: "stage", text: "Loading" })).toBe("got ^[<0;6;23M\ngot ^[<0;6;23m");
  expect(await call("type", { id: "stage", text: "x" })).toBe("got x");
  expect(await fail("click", { id: "stage", x: 500, y: 0 })).toContain("outside the screen");
  await start();
  expect(await fail("type", { id: "stage", text: "x" })).toContain('"stage" is a name that is shared');
});

test("sets only the variables that were allowed", async () => {
  const { call, fail } = await startMcp(stateFolder(), "--allow-env", "PORT");
  const printing = (env) => ({ program: "node", args: ["-p", "'port ' + process.env.PORT"], env });
  expect(await call("spawn", printing({ PORT: "81" }))).toContain("port 81");
  expect(await fail("spawn", printing({ PORT: "81", LD_PRELOAD: "x.so" }))).toContain("LD_PRELOAD");
  expect(await (await startMcp(stateFolder())).fail("spawn", printing({ PORT: "81" }))).toContain("--allow-env");
});

test("runs only allowed words", async () => {
  const stateDir = stateFolder();
  const { call, fail } = await startMcp(stateDir);
  expect(await call("exec", { command: "echo one && node -e 'process.exit(4)'" })).toBe("Exit code 4.\none");
  const echoInput = { command: "node -e 'process.stdin.pipe(process.stdout)'", input: "two" };
  expect(await call("exec", echoInput)).toBe("Exit code 0.\ntwo");
  for (const command of ["touch made", "echo hi && touch made", "echo $(touch made)", "echo hi > made"]) {
    expect(await fail("exec", { command })).toContain(
      "Nothing ran. Only these programs are allowed: node, echo, sleep",
    );
  }
  expect(await fail("spawn", { program: "touch", args: ["made"] })).toContain("Nothing ran");
  expect(existsSync(join(stateDir, "made"))).toBe(false);
});

test("bounds a command's output and time, and kills one that is cancelled", async () => {
  const stateDir = stateFolder();
  const { call, fail } = await startMcp(stateDir);
  // Not `node -p`, which in Node 22 exits before a pipe has taken all of its output.
  const flood = await call("exec", { command: `node -e 'console.log("first" + "x".repeat(100000) + "last")'` });
  expect(flood).toMatch(/^Exit code 0.\nfirstx+\n\[\d+ characters omitted]\nx+last$/);
  expect(flood.length).toBeLessThan(MAX_MCP_TEXT_CHARS + 50);
  expect(await fail("exec", { command: "sleep 100", timeoutMs: 50 })).toContain("Timed out");

  const cancel = new AbortController();
  const command = `node -e 'fs.writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 60000)'`;
  const running = call("exec", { command, timeoutMs: 60_000 }, { signal: cancel.signal });
  const pid = () => Number(readFileSync(join(stateDir, "pid"), "utf8"));
  await expect.poll(pid).toBeGreaterThan(0);
  cancel.abort();
  await expect(running).rejects.toThrow();
  await expect.poll(() => isAlive(pid())).toBe(false);
});

test("cannot reach another server's session, which an operator sees and types into", async () => {
  const stateDir = stateFolder();
  const [mine, other] = await Promise.all([startMcp(stateDir), startMcp(stateDir)]);
  const { id, pid } = await mine.repl();
  expect(await other.call("list")).toBe("No sessions.");
  for (const [tool, args] of [["screen"], ["kill"], ["submit", { text: "process.exit()" }]]) {
    expect(await other.fail(tool, { id, ...args })).toContain("No running session");
  }
  await other.client.close();

  const operator = operatorOn(stateDir);
  expect(await operator.listSessions()).toMatchObject([{ id, live: true, appId: expect.stringMatching(/^mcp-/) }]);
  const handle = await operator.reattachSession(id);
  expect((await handle.submit("111 * 5")).text).toBe("555");
  expect(await mine.call("screen", { id })).toMatch(/^555$/m);

  expect(await mine.fail("kill", { id, graceMs: 3_600_000 })).toContain("30000");
  await mine.call("kill", { id });
  expect(isAlive(pid)).toBe(false);
  expect(atob((await operator.attachSession(id)).output)).toContain("555");
});

test.each(["stdin closing", "SIGINT", "SIGTERM"])("leaves a history and no process on %s", async (how) => {
  const stateDir = stateFolder();
  const mcp = await startMcp(stateDir);
  const { id, pid } = await mcp.repl();
  const keeper = keeperOf(stateDir);
  const waiting = mcp.call("wait", { id, text: "never" }).catch(() => {});
  if (how === "stdin closing") mcp.endInput();
  else process.kill(mcp.pid, how);
  await waiting;
  await expect.poll(() => isAlive(mcp.pid)).toBe(false);
  expect(isAlive(pid)).toBe(false);
  if (how === "stdin closing") await expect.poll(() => isAlive(keeper)).toBe(false);

  const stored = await operatorOn(stateDir).attachSession(id);
  expect(stored.live).toBe(false);
  expect(atob(stored.output)).toContain(String(pid));
});

test("keeps a session for later runs of the same name, which kill only what they started", async () => {
  const stateDir = stateFolder();
  const first = await startMcp(stateDir, "--name", "editor", "--keep");
  const { id, pid } = await first.repl();
  await first.client.close();
  const second = await startMcp(stateDir, "--name", "editor");
  expect(await second.call("list")).toBe(`${id} running node`);
  expect(await second.call("submit", { id, text: "process.pid" })).toContain(`Output:\n${pid}\n`);
  await second.client.close();
  expect(isAlive(pid)).toBe(true);
});

test.each([
  [[], "--allow is needed"],
  [["--allow", "git status"], "separated by commas"],
  [["--allow", "git", "--name", "a b"], "--name must be"],
])("refuses the flags %j", async (flags, problem) => {
  expect(await run("mcp", ...flags)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(problem) });
});

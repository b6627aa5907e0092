import { expect, test } from "vitest";
import { startMcp } from "../mcp/client.ts";
import { sessionCli } from "../session-cli.ts";

const ambiguous = { code: 2, stdout: "", stderr: expect.stringContaining("is ambiguous") };
const statesIn = async (output) =>
  Object.fromEntries(JSON.parse(await output("ls", "--json")).map(({ id, live }) => [id, live]));

test("a word that is one session's name and the start of another's id reaches neither", async () => {
  const { start, output } = sessionCli();
  const first = (await output("new", "cat")).trim();
  const word = first.slice(0, 4);
  const second = (await output("new", "--name", word, "cat")).trim();
  for (const args of [
    ["kill", word],
    ["rm", second, word],
    ["signal", word, "KILL"],
    ["export", word],
  ]) {
    expect(await start(...args)).toEqual(ambiguous);
  }
  expect(await statesIn(output)).toEqual({ [first]: true, [second]: true });
  await output("rm", second);
  await output("kill", word, "--keep");
  expect(await statesIn(output)).toEqual({ [first]: false });
});

test("a short word that is no session's name does not act on an id that happens to start with it", async () => {
  const { start, output, stateDir } = sessionCli();
  const id = (await output("new", "cat")).trim();
  const word = id.slice(0, 2);
  const commands = [["kill"], ["rm"], ["signal", "KILL"], ["key", "ctrl+c"]];
  for (const result of await Promise.all(commands.map(([name, ...rest]) => start(name, word, ...rest)))) {
    expect(result).toEqual({ code: 3, stdout: "", stderr: expect.stringContaining("at least 4 characters") });
  }
  const { fail, spawn } = await startMcp(stateDir);
  await output("screen", word);
  expect(await statesIn(output)).toEqual({ [id]: true });
  expect(await fail("kill", { id: (await spawn("node")).slice(0, 3) })).toContain("at least 4 characters");
});

test("a name can be used again after kill, even one that looks like an id, but rm does not guess", async () => {
  const { start, output } = sessionCli();
  const name = "0".repeat(24);
  const ids = [];
  for (const _ of [1, 2]) {
    ids.push((await output("new", "--name", name, "cat")).trim());
    await output("kill", name);
  }
  expect(await start("rm", name)).toEqual(ambiguous);
  expect(await statesIn(output)).toEqual({ [ids[0]]: false, [ids[1]]: false });
});

test("over MCP, an ambiguous word is refused too, and kill keeps the history", async () => {
  const { stateDir, output } = sessionCli();
  const { call, fail, spawn } = await startMcp(stateDir);
  const first = await spawn("node");
  const word = first.slice(0, 4);
  const [, second] = /^Session (\S+)/.exec(await call("spawn", { program: "node", name: word }));
  for (const tool of ["kill", "screen"]) expect(await fail(tool, { id: word })).toContain("is ambiguous");
  await call("kill", { id: second });
  expect(await statesIn(output)).toEqual({ [first]: true, [second]: false });
  expect(await output("read", second)).toContain("Node.js");
});

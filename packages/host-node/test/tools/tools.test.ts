import { terminalTools } from "@pstdio/host-node/tools";
import { expect, test } from "vitest";
import { mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";

const byName = (tools) => Object.fromEntries(tools.map(({ name, execute }) => [name, execute]));

test("every schema is plain JSON, with only the keywords that OpenAPI has too", () => {
  const keywords = /^(type|description|properties|required|items|enum|default|m(in|ax)(imum|Length|Items))$/;
  function check(schema) {
    for (const keyword of Object.keys(schema)) expect(keyword).toMatch(keywords);
    expect(schema.type).toBeTypeOf("string");
    for (const inner of [...Object.values(schema.properties ?? {}), schema.items]) if (inner) check(inner);
  }
  const tools = terminalTools(mockTerminal().terminal);
  for (const { inputSchema } of tools) check(inputSchema);
  expect(tools[0]).toMatchObject({ name: "exec", inputSchema: { type: "object", required: ["command"] } });
});

test.for([
  [{ program: "prog", arg: ["a"] }, /"arg".*are: program, args/s],
  [{ program: "prog", args: "a b" }, /args: .*expected array/],
  [{ program: "prog", env: { A: 1 } }, /env\.A: .*expected string/],
  [{ program: null }, /program: .*expected string/],
  ["prog", /expected object/],
])("%j is refused with its fault, and starts nothing", async ([input, message]) => {
  const { terminal, mock } = mockTerminal();
  const call = byName(terminalTools(terminal)).spawn(input);
  await expect(call).rejects.toMatchObject({ code: "invalid", message: expect.stringMatching(message) });
  expect(mock.channels).toEqual([]);
});

test("a result has only what is new, and null stands for an argument that is left out", async () => {
  const { terminal, handle, channel } = await mockSpawn({ name: "app" });
  const { read, list } = byName(terminalTools(terminal));
  await channel.emit("first\r\n");
  expect(await read({ id: "app", since: null })).toBe("first");
  await channel.emit("second\r\n");
  expect(await read({ id: "app" })).toBe("second");
  expect(await list()).toContain(`${handle.id} running (app)`);
  await expect(read({ id: "other" })).rejects.toThrow("Call list");
});

test("a refused command is told what is allowed", async () => {
  const { terminal } = mockTerminal({ approver: async () => "deny" });
  const { exec } = byName(terminalTools(terminal, { allowed: ["prog"] }));
  await expect(exec({ command: "other" })).rejects.toMatchObject({
    code: "denied",
    message: expect.stringContaining("Only these programs are allowed: prog."),
  });
});

test("a signal cancels a wait, and close ends only what the tools started", async () => {
  const { terminal, mock, handle } = await mockSpawn();
  const tools = terminalTools(terminal);
  mock.program("claude", ({ emit }) => emit("> "));
  const { spawn, wait } = byName(tools);
  await spawn({ program: "claude" });
  const cancel = new AbortController();
  const waiting = wait({ id: handle.id, text: "never" }, { signal: cancel.signal });
  cancel.abort(new Error("Stopped"));
  await expect(waiting).rejects.toThrow("Stopped");
  await tools.close();
  expect(mock.channels.map(({ closed }) => closed)).toEqual([false, true]);
});

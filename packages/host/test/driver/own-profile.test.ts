import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { appGrant, mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";
import { fixture } from "../../../../test/support/real-programs.ts";
import { starter } from "../../../../test/support/turns.ts";

const profile = { name: "fifth", kind: "agent", busyWhen: ["pondering"], decoration: ["~ took"], margin: ["» ", "  "] };

test.concurrent.for([
  ["with the kernel's evidence", "kernel", []],
  ["without", "blind", ["probe"]],
])("an agent with no built-in profile is driven by the caller's, %s", async ([, how, without], context) => {
  const agent = await starter(context, { profile, without, trace: `${how}/own-agent` })("node", fixture("fifth-agent"));
  // It drops what is typed while it starts, and works in silence behind its box.
  context.expect(await agent.submit("plum")).toMatchObject({ text: "About plum:\nit is a fruit.", reason: "input" });
  context.expect(await agent.explain()).toMatchObject({ phase: "waiting", evidence: "agent", profile: "fifth" });
});

test("a profile with processes follows the foreground program", async (context) => {
  const shell = await starter(context, { profile: { name: "cats", processes: ["cat"] } })("bash");
  const profiles = [];
  for (const line of ["true", "cat"]) profiles.push(await shell.submit(line).then(shell.explain));
  await shell.key("ctrl+d");
  profiles.push(await shell.waitFor({ input: true }).then(shell.explain));
  expect(profiles.map(({ profile }) => profile)).toEqual([null, "cats", null]);
});

test("a profile's prompt is a prompt, whatever it looks like", async () => {
  const { handle, channel } = await mockSpawn({ profile: { prompts: ["ok. "] } }, { device: { observable: false } });
  await channel.emit("ok. ");
  await expect.poll(handle.isWaitingForInput).toBe(true);
});

test("a profile's text is literal, and reaches the keeper", async () => {
  const { mock } = mockTerminal();
  const { peer } = mock.connect({ ...appGrant, capabilities: ["terminal", "background"] });
  const handle = await createTerminalClient(peer).terminal.spawn("prog", { profile: { decoration: [".*", "(a+)+"] } });
  mock.channels[0].onInput((text) => mock.channels[0].emit(text === "\r" ? "\r\naaaa\r\n(a+)+ b\r\n" : text));
  expect((await handle.submit("go")).text).toBe("aaaa");
});

test.for([
  ["profile", "agent"],
  ["profile.kind", { kind: "robot" }],
  ["profile.busywhen", { busywhen: ["x"] }],
  ["profile.flags", { flags: [["--yolo"]] }],
  ["profile.busyWhen", { busyWhen: "x" }],
  ["profile.prompts", { prompts: Array(33).fill("x") }],
  ["profile.decoration.0", { decoration: ["x".repeat(257)] }],
  ["profile.margin.1", { margin: ["a", ""] }],
  ["profile.name", { name: "x".repeat(65) }],
  ["profile.textGapMs", { textGapMs: 5001 }],
  ["profile.pasteGapMs", { pasteGapMs: -1 }],
])("a bad %s is invalid, and is named", async ([field, profile]) => {
  const { mock, terminal } = mockTerminal();
  await expect(terminal.spawn("prog", { profile })).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining(field),
    data: { field },
  });
  expect(mock.channels).toEqual([]);
});

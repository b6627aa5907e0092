import { describe, expect, test } from "vitest";
import { mockSpawn } from "../../../../test/support/driving.ts";

describe("with no evidence but the screen", () => {
  test.concurrent.for(["Building: ", "Downloading (3/7): ", "Progress: [12] "])(
    "%j cannot be told",
    async (label, context) => {
      const { handle, channel } = await mockSpawn({}, { device: { observable: false } }, context);
      await channel.emit(label);
      await handle.waitFor({ quietMs: 2100 });
      context.expect(await handle.isWaitingForInput()).toBe("unsupported");
      context.expect(await handle.explain()).toMatchObject({ phase: "unknown", evidence: null, profile: null });
    },
  );

  test.concurrent.for(["Password: ", "Overwrite it? ", "$ "])("%j is waiting", async (question, context) => {
    const { handle, channel } = await mockSpawn({}, { device: { observable: false } }, context);
    await channel.emit(question);
    await context.expect.poll(handle.isWaitingForInput).toBe(true);
  });
});

test("explain gives the phase, its evidence and the profile", async () => {
  const { handle, channel } = await mockSpawn({ profile: { name: "mine", busyWhen: ["thinking"] } });
  expect(await handle.explain()).toEqual({
    phase: "waiting",
    evidence: "kernel",
    profile: "mine",
    text: 'The program is waiting for input, because the kernel shows that it is reading its terminal (profile "mine").',
  });
  await channel.emit("thinking");
  expect(await handle.explain()).toMatchObject({ phase: "working", evidence: "hint" });
  await handle.kill();
  expect(await handle.explain()).toMatchObject({ phase: "ended", evidence: null });
});

test("a wait that times out says the same", async () => {
  const { handle, channel } = await mockSpawn();
  channel.setBusy(true);
  const { text } = await handle.explain();
  expect(text).toMatch(/^The program is working, because/);
  await expect(handle.waitFor({ input: true }, { timeoutMs: 50 })).rejects.toThrow(text);
});

describe("a wait for text", () => {
  test.for([
    ["a phrase", "the server is ready now", "server is ready"],
    ["one that wraps at its blank", "123456789 ready now", "789 ready"],
    ["a pattern over three rows", `key=${"x".repeat(20)}.`, /key=x+\./],
  ])("finds %s that wraps at the edge", async ([, output, text]) => {
    const { handle, channel } = await mockSpawn({ cols: 10 });
    await channel.emit(output);
    await handle.waitFor({ text }, { timeoutMs: 5000 });
    await expect(handle.waitFor({ gone: text }, { timeoutMs: 50 })).rejects.toMatchObject({ code: "timeout" });
  });

  test.for([30, 500, 20_000])("finds what %i more lines have scrolled away at once", async (count) => {
    const { handle, channel } = await mockSpawn();
    const waiting = handle.waitFor({ text: "READY" }, { timeoutMs: 20_000 });
    await handle.isWaitingForInput();
    await channel.emit(`READY\r\n${"line\r\n".repeat(count)}`);
    expect((await waiting).lines).not.toContain("READY");
  });

  test("does not find what had scrolled away before it began, and a click takes only what is on the screen", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit(`\x1b[?1000hOLD\r\n${"line\r\n".repeat(50)}`);
    const waits = [handle.waitFor({ text: "OLD" }, { timeoutMs: 500 }), handle.click("NEW", { timeoutMs: 500 })];
    const outcomes = Promise.allSettled(waits);
    await handle.settled();
    await channel.emit(`NEW\r\n${"line\r\n".repeat(50)}`);
    expect((await outcomes).map(({ reason }) => reason?.code)).toEqual(["timeout", "timeout"]);
    expect(channel.input).toBe("");
  });
});

test.for([
  ["a wait", { code: 9 }, "code 9", (handle) => handle.waitFor({ text: "never" })],
  ["a turn's condition", { code: 3 }, "code 3", (handle) => handle.submit("x", { until: "never" })],
  ["a wait for a menu", { signal: "SIGKILL" }, "SIGKILL", (handle) => handle.waitFor({ prompt: true })],
])("the error of %s gives the program's exit", async ([, exit, told, wait]) => {
  const { handle, channel } = await mockSpawn();
  const waiting = wait(handle);
  channel.exit(exit);
  await expect(waiting).rejects.toMatchObject({ code: "closed", message: expect.stringContaining(told) });
});

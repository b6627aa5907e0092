import fc from "fast-check";
import { expect, test } from "vitest";
import { exitOf, mockSpawn } from "../../../../test/support/driving.ts";
import { retainedBytes } from "../../../../test/support/memory.ts";
import { scale } from "../../../../test/support/system.ts";

const osc = (body) => `\x1b]7501;${body}\x1b\\`;
const base64 = (text) => Buffer.from(text).toString("base64");

async function reporting() {
  const { handle, channel, guest } = await mockSpawn();
  const status = async () => (await guest.peer.call("terminal.state", { id: handle.id })).status;
  return { handle, channel, status };
}

test("the query is answered with itself", async () => {
  const { channel } = await reporting();
  await channel.emit("\x1b]7501;?\x07");
  await expect.poll(() => channel.input).toBe(osc("?"));
});

const asking = { state: "blocked", kind: "question" };
// biome-ignore format: one line for each case
test.for([
  [[`state=working:progress=40:msg=${base64("Grüße")}`], { state: "working", progress: 40, message: "Grüße" }],
  [["state=blocked:kind=auth:msg=YQ"], { state: "blocked", kind: "auth", message: "a" }],
  [["state=done:kind=auth:progress=5:other=1"], { state: "done" }],
  [["state=working:progress=101:kind=new"], { state: "working" }],
  [["junk:state=idle:state=error:a b=c"], { state: "error" }],
  [["state=working:progress=5", "state=working"], { state: "working" }],
  [["state=blocked:kind=question:id=a/b", "state=working"], asking],
  [["state=working", "state=blocked:id=a", "state=done:id=a"], { state: "working" }],
  [["state=idle", "state=blocked:id=a/b", "state=clear:id=a"], { state: "idle" }],
  [["state=blocked:kind=question:id=ab", "state=clear:id=a"], asking],
  [["state=idle", "state=blocked:id=a", "state=clear"], undefined],
  [["state=working:id=a"], undefined],
])("%j gives %j", async ([bodies, expected]) => {
  const { channel, status } = await reporting();
  await channel.emit(bodies.map(osc).join(""));
  expect(await status()).toEqual(expected);
});

test("onStateChange hears each status, which a prompt, a reset and the exit drop", async () => {
  const { handle, channel } = await reporting();
  let status;
  handle.onStateChange((state) => (status = state.status));
  for (const drop of [() => channel.emit("\x1b]133;A\x07"), () => channel.emit("\x1bc"), () => channel.exit()]) {
    for (const progress of [1, 2]) {
      await channel.emit(osc(`state=working:progress=${progress}`));
      await expect.poll(() => status).toEqual({ state: "working", progress });
    }
    await drop();
    await expect.poll(() => status).toBeUndefined();
  }
  await exitOf(handle);
});

const letters = (min, max) => fc.integer({ min, max }).map((length) => "a".repeat(length));
const badField = fc.oneof(
  fc.stringMatching(/^[a-z]{0,3}$/).map((word) => `state=${word}`),
  fc
    .oneof(letters(33, 200), fc.constantFrom("", "a//b", "/a", "a,b", "a/".repeat(8).concat("a")))
    .map((id) => `id=${id}`),
  fc
    .oneof(letters(2049, 2900), fc.constantFrom("a\nb", "\x1b[2J", "\u009b", [0xff]))
    .map((text) => `msg=${base64(text)}`),
  letters(193, 300).map((text) => `title=${base64(text)}`),
  fc.constantFrom("msg=a", "msg=a=b", "msg=-_-_"),
  letters(17, 100).map((key) => `${key}=1`),
  letters(33, 100).map((app) => `app=${app}`),
  letters(4096, 200_000).map((filler) => `other=${filler}`),
);
const badReport = fc.oneof(
  badField.map((field) => osc(`state=error:${field}`)),
  fc.string().map((text) => osc(text.replaceAll("state", ""))),
  // Cancelled, as by a program that died in the middle of it.
  letters(0, 100_000).map((filler) => `\x1b]7501;state=error:other=${filler}\x18`),
);

test("a malformed or oversized report changes nothing, however it is cut up", async () => {
  const { handle, channel, status } = await reporting();
  await channel.emit(osc("state=done"));
  const property = fc.asyncProperty(badReport, fc.nat(40), async (report, cut) => {
    await channel.emit(report.slice(0, cut));
    await channel.emit(report.slice(cut));
    expect(await status()).toEqual({ state: "done" });
  });
  await fc.assert(property, { seed: 7501, numRuns: scale(200, 20_000) });
  expect((await handle.getScreen()).lines.join("")).toBe("");
});

test("an endless report, and endless children, take bounded memory", async () => {
  const { channel, status } = await reporting();
  // Buffers are left out, since the history keeps these bytes like any others.
  const heapMiB = () => (retainedBytes() && process.memoryUsage().heapUsed) / 2 ** 20;
  const [before, rounds] = [heapMiB(), scale(16, 256)];

  await channel.emit("\x1b]7501;state=error:msg=");
  for (let round = 0; round < rounds; round++) await channel.emit("A".repeat(2 ** 20));
  expect([await status(), heapMiB() - before < 8]).toEqual([undefined, true]);

  const message = base64("m".repeat(2000));
  for (let id = 0; id < rounds * 400; id++) await channel.emit(osc(`state=blocked:id=${id}:msg=${message}`));
  expect([(await status()).state, heapMiB() - before < 8]).toEqual(["blocked", true]);
});

import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { inlineScreens } from "../../src/screen/inline-screens.ts";
import { TimeShares } from "../../src/screen/time-shares.ts";

/** The clock moves only when a test moves it. */
let now = 0;
beforeEach(() => void vi.spyOn(performance, "now").mockImplementation(() => now));
afterEach(() => void vi.restoreAllMocks());

const screenOf = (app, isHuge = false) => ({ app, isHuge: () => isHuge });

function* work(steps, ms, onStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    now += ms;
    onStep();
    yield;
  }
}

test("an app with 50 screens and long steps gets as much time as an app with one", async () => {
  const shares = new TimeShares();
  let greedyMs = 0;
  const spend = () => (greedyMs += 4);
  const greedy = Array.from({ length: 50 }, () => shares.run(screenOf("greedy"), work(10, 4, spend)));
  await shares.run(screenOf("modest"), work(200, 1));
  expect(Math.abs(greedyMs - 200)).toBeLessThanOrEqual(8);
  await Promise.all(greedy);
});

test("an app's screens share its time, and one that was idle has saved none up", async () => {
  const shares = new TimeShares();
  const [early, late] = [screenOf("app"), screenOf("app")];
  await shares.run(late, work(1, 1));
  await shares.run(early, work(500, 1));
  let earlyMs = 0;
  const spend = () => earlyMs++;
  const again = shares.run(early, work(500, 1, spend));
  await shares.run(late, work(100, 1));
  expect(Math.abs(earlyMs - 100)).toBeLessThanOrEqual(3);
  await again;
});

test("questions in a row wait for one long step of a huge screen, and not for one each", async () => {
  const shares = new TimeShares();
  const quiet = screenOf("quiet");
  await shares.run(quiet, work(1, 0));
  let longSteps = 0;
  const count = () => longSteps++;
  const costly = shares.run(screenOf("costly", true), work(2, 20, count));
  for (let question = 0; question < 6; question++) await shares.run(quiet, work(1, 0));
  expect(longSteps).toBe(1);
  await costly;
});

test("a job that fails does not hold up the next", async () => {
  const [shares, screen] = [new TimeShares(), screenOf("app")];
  const fail = () => JSON.parse("{");
  const [failed, next] = [shares.run(screen, work(1, 1, fail)), shares.run(screen, work(1, 1))];
  await expect(failed).rejects.toThrow(SyntaxError);
  await next;
});

/** Opens a screen on which every step counts as a whole turn. */
function costlyScreen(onTurn = () => {}) {
  vi.mocked(performance.now).mockImplementation(() => now++);
  return inlineScreens.open(400, 100, { appId: "costly" }, onTurn);
}

/** How many writes another app has drawn, one after another, before `work` ends. It stops at ten. */
async function quietWritesDuring(work) {
  const quiet = inlineScreens.open(80, 24, { appId: "quiet" });
  let [writes, isDone] = [0, false];
  const done = work.then(() => (isDone = true));
  for (; writes < 10 && !isDone; writes++) await quiet("write", Buffer.from("1+1\r\n"));
  await Promise.all([done, quiet("dispose")]);
  return writes;
}

const WIPES = "c #8 [2J [?2J [99S [99T [99L [99M [9~@ [9~A [9'} [9'~ [?1049h [?47l ]9;4;3\x07".split(" ");

test.each([
  "\x1b[4ha\x1b[999999b",
  "漢\x1b[999999b",
  ...WIPES.map((body) => `\x1b${body.replace("~@", " @").replace("~A", " A")}`.repeat(40)),
])("another app goes on while a few bytes are drawn: %#", async (output) => {
  const costly = costlyScreen();
  expect(await quietWritesDuring(costly("write", Buffer.from(output)))).toBeGreaterThan(5);
  await costly("dispose");
});

test("another app goes on while stored output is turned into text", async () => {
  const costly = costlyScreen();
  await costly("beginReading", 1000);
  expect(await quietWritesDuring(costly("readOn", Buffer.from("\x1bc".repeat(100))))).toBe(10);
  await costly("dispose");
});

test.each([["snapshot"], ["summary"], ["read", true, true]])("another app goes on during a %s", async (...question) => {
  const costly = costlyScreen();
  await costly("write", Buffer.from("a\x1b[999999b"));
  expect(await quietWritesDuring(costly(...question))).toBeGreaterThan(2);
  await costly("dispose");
});

test("a screen that is to be disposed of does not draw for ever", async () => {
  let turns = 0;
  const costly = costlyScreen(() => {
    turns++;
    now += 100;
  });
  await Promise.all([costly("write", Buffer.from("\x1b[K\x1b[J".repeat(10_000))), costly("dispose")]);
  expect(turns).toBeLessThan(500);
});

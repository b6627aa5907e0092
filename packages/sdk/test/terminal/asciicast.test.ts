import { expect, test } from "vitest";
import { asciicast } from "../../src/terminal/asciicast.ts";

const by = { appId: "app", person: false };

async function eventsOf(end, pages, entries) {
  const lines = [];
  for await (const line of asciicast({ createdAt: 0, command: "sh", end }, pages, entries.values())) lines.push(line);
  return lines.slice(1).map((line) => JSON.parse(line));
}

test("each action is a marker at its place in the output, and time never runs backwards", async () => {
  // biome-ignore format: a table
  const page = { start: 0, data: Buffer.from("$ ls€"), entries: [[0, 80, 24], [1000, 4], [5000, 40, 10], [4000, 3]] };
  const entries = [
    { kind: "approval", by, at: -50, seq: 0, text: "sh" },
    { kind: "command", by: { ...by, person: true }, at: 2000, seq: 2, text: "ls", exitCode: 0 },
    { kind: "input", by, at: 3000, seq: 4 },
    { kind: "signal", by, at: 6000, seq: 7, text: "SIGHUP" },
    { kind: "input", by, at: 7000, seq: 8, text: "after the export began" },
  ];
  expect(await eventsOf(7, [page], entries)).toEqual([
    [0, "m", "app: approval sh"],
    [1, "o", "$ "],
    [2, "m", "person (app): command ls (exit 0)"],
    [2, "o", "ls"],
    [3, "m", "app: input"],
    [5, "r", "40x10"],
    [5, "o", "€"],
    [6, "m", "app: signal SIGHUP"],
  ]);
});

test("actions are kept where the output has been dropped, or where there was none", async () => {
  const entries = [{ kind: "input", by, at: 1000, seq: 0 }];
  expect(await eventsOf(0, [], entries)).toEqual([[1, "m", "app: input"]]);
  // biome-ignore format: a table
  const page = { start: 9, data: Buffer.from("x"), entries: [[0, 80, 24], [2000, 1]] };
  expect(await eventsOf(10, [page], entries)).toEqual([
    [1, "m", "app: input"],
    [2, "m", "[9 bytes of output are no longer stored]"],
    [2, "o", "x"],
  ]);
});

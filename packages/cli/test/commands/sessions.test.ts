import { expect, test } from "vitest";
import { idAmong } from "../../src/sessions.ts";
import { isAlive, run } from "../run-cli.ts";
import { sessionCli } from "../session-cli.ts";

const SLOW = { timeout: 120_000 };
const failure = (code, text) => ({ code, stdout: "", stderr: expect.stringContaining(text) });

test("a script drives a REPL across calls, kill keeps its history, and rm deletes it", SLOW, async () => {
  const { start, output } = sessionCli();
  const printed = await output("new", "--cols", "60", "--env", "A=4", "--env", "B=2", process.execPath, "-i");
  expect(printed).toMatch(/^[0-9a-f]+\n$/);
  const id = printed.slice(0, 4);

  const piped = start("send", id, "--no-enter");
  piped.child.stdin.end("\ufeff[process.env.A + process.env.B, \r\n");
  expect((await piped).code).toBe(0);
  await output("send", id, "process.pid]");
  const screen = JSON.parse(await output("wait", id, "--regex", "^\\[ '42', \\d+ ]$", "--json"));
  expect(screen.cols).toBe(60);
  const [answer, pid] = /\[ '42', (\d+) ]/.exec(screen.lines.join("\n"));

  await output("key", id, "up", "enter");
  await output("wait", id, "--input");
  expect((await output("screen", id)).split(answer)).toHaveLength(3);
  expect(await start("wait", id, "--prompt", "--timeout-ms", "50")).toEqual(failure(124, answer));

  expect(isAlive(Number(pid))).toBe(true);
  await output("kill", id);
  expect(isAlive(Number(pid))).toBe(false);
  expect(await output("read", id)).toContain(answer);
  await output("kill", id);
  await output("rm", id);
  expect(await start("screen", id)).toEqual(failure(3, `there is no session "${id}"`));
});

test("a program that has exited can still be read, as harmless text, but takes no input", SLOW, async () => {
  const { start, output } = sessionCli();
  const id = (await output("new", "sh", "-c", "seq 30; exit 7", "\x1b[2J\n\x9b\u202e")).trim();
  expect(await output("wait", id, "--exit")).toBe("7\n");

  const unread = start("export", id);
  unread.child.stdout.destroy();
  const [screen, table, json, recording, , missed, sent] = await Promise.all([
    output("screen", id, "--scrollback"),
    output("ls"),
    output("ls", "--json"),
    output("export", id),
    output("wait", id, "--text", "29\n30"),
    start("wait", id, "--text", "31"),
    start("send", id, "more"),
  ]);
  expect(screen).toBe(Array.from({ length: 30 }, (_, line) => `${line + 1}\n`).join(""));
  expect(table).toMatch(new RegExp(`^ID .*\n${id} +exited [ -~]+\n$`));
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json)).toMatchObject([{ id, live: false, command: expect.stringContaining("seq 30") }]);
  const [header, ...events] = recording
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(header).toMatchObject({ version: 2, width: 80 });
  const shown = events.filter(([, kind]) => kind !== "m");
  expect(shown.map((event) => event[2]).join("")).toBe(screen.replaceAll("\n", "\r\n"));
  expect(missed).toEqual(failure(4, 'The program exited while waiting for "31"'));
  expect(sent).toEqual(failure(4, "has exited"));
  expect(await unread).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("to read a session, an id may be any prefix that only it has", () => {
  const sessions = [{ id: "ab12" }, { id: "ab34" }];
  expect(idAmong(sessions, "ab3", { onlyReads: true })).toBe("ab34");
  expect(() => idAmong(sessions, "ab", { onlyReads: true })).toThrow("could be any of ab12, ab34");
  expect(() => idAmong(sessions.slice(1), "")).toThrow("id is empty");
});

test.for(["d", "db12", "db12345"])(
  "%s is refused if it is one session's name and the start of another's id",
  (name) => {
    expect(() => idAmong([{ id: "db123456" }, { id: "77", name }], name)).toThrow(
      "any of db123456, 77, so it is ambiguous",
    );
    expect(idAmong([{ id: "db123456", name }], name)).toBe("db123456");
  },
);

test("no name can hide a whole id", () => {
  expect(idAmong([{ id: "77", name: "88" }, { id: "88" }], "88")).toBe("88");
});

test("a name passes on only to a session that started after its holder had ended", () => {
  const [first, second] = [1, 5].map((at) => ({ id: `0${at}`, name: "web", createdAt: at, lastActiveAt: at + 2 }));
  expect(idAmong([first, second], "web")).toBe("05");
  for (const change of [{ live: true }, { elsewhere: true }, { lastActiveAt: 6 }]) {
    expect(() => idAmong([{ ...first, ...change }, second], "web")).toThrow("ambiguous");
  }
});

test.concurrent.each([
  [["key", "ab"], "missing required argument 'key'"],
  [["wait", "ab", "--exit", "--input"], "exactly one condition is needed"],
  [["new", "--cols", "0", "sh"], "argument '0' is invalid. It must be a number from 1 to 1000."],
  [["attach", "ab"], "attach needs a terminal"],
])("explains the command line %j and exits with 2", async (args, message) => {
  expect(await run(...args)).toEqual(failure(2, message));
});

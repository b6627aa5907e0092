import { readFileSync } from "node:fs";
import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished, test } from "vitest";
import { Display } from "../../src/attach/display.ts";
import { bin, sessionCli } from "../session-cli.ts";

/** Takes over the screen. On `?` it asks for the cursor, on `!` it counts the replies, and `q` ends it untidily. */
const PROGRAM = String.raw`
  let got = "";
  const size = () => console.log("size " + process.stdout.columns + "x" + process.stdout.rows);
  process.stdout.on("resize", size).write("\x1b[?1049h\x1b[?2004h\x1b[?1h\x1b[?1000h");
  process.stdin.setRawMode(true).on("data", (text) => {
    got += text;
    if (text.includes("?")) console.log("\x1b[6nasked");
    if (text.includes("!")) console.log("replies " + (got.split("R").length - 1));
    if (text.includes("q")) process.exit(5);
  });
  size();`;

/** Attaches three times, and each time says whether the line settings are as they were. */
const SCRIPT = `
  before=$(stty -g)
  for round in 1 2 3; do
    sh -c 'echo $$ > "$PID_FILE"; exec "$@"' sh "$@"
    code=$?
    [ "$(stty -g)" = "$before" ] && echo "round $round: $code, restored"
    read next
  done`;

test("attach gives the program this terminal, and restores it on leaving, a signal and the exit", {
  timeout: 120_000,
}, async () => {
  const { stateDir, output } = sessionCli();
  const id = (await output("new", process.execPath, "-e", PROGRAM)).trim();
  const terminal = localTerminal();
  onTestFinished(() => terminal.dispose());
  const PID_FILE = `${stateDir}/attach.pid`;
  const user = await terminal.spawn("sh", {
    args: ["-c", SCRIPT, "sh", process.execPath, bin, "attach", "--state-dir", stateDir, id],
    env: { PID_FILE },
    cols: 100,
    rows: 30,
  });
  const sees = (text) => user.waitFor({ text });
  const modes = (on) => ({ bracketedPaste: on, applicationCursorKeys: on, alternateScreen: on });

  await sees("size 100x30");
  expect(await user.modes()).toEqual(modes(true));
  await user.resize(90, 20);
  await sees("size 90x20");
  await user.write("?");
  await sees("asked");
  await user.write("!");
  await sees("replies 1");
  await user.write("\x1d");
  await sees("round 1: 0, restored");
  await expect.poll(() => output("screen", id)).toMatch(/replies 1\nsize (?!90x20)\d+x\d+/);
  expect(await user.modes()).toEqual(modes(false));

  await user.write("\r");
  await sees("replies 1");
  process.kill(Number(readFileSync(PID_FILE, "utf8")));
  await sees("round 2: 143, restored");
  expect(await user.modes()).toEqual(modes(false));

  await user.write("\r");
  await sees("replies 1");
  await user.write("q");
  await sees("[the program exited with code 5]\nround 3: 0, restored");
  expect(await user.modes()).toEqual(modes(false));
});

test("what is typed through attach is a person's in the log, and a password has no text", {
  timeout: 120_000,
}, async () => {
  const { stateDir, output } = sessionCli();
  const id = (
    await output("new", "bash", "-c", 'read -p "Name: " a; read -sp "Password: " b; echo "$b" | wc -c')
  ).trim();
  const terminal = localTerminal();
  onTestFinished(() => terminal.dispose());
  const args = [bin, "attach", "--state-dir", stateDir, id];
  const user = await terminal.spawn(process.execPath, { args, cols: 100, rows: 30 });
  await user.waitFor({ text: "Name:" });
  await user.type("alice\n");
  await user.waitFor({ text: "Password:" });
  await user.type("hunter2\n");
  await user.waitFor({ exit: true });
  const entries = JSON.parse(await output("log", id, "--json")).filter(({ kind }) => kind === "input");
  const by = { appId: "pstdio-term", person: true, operator: true };
  expect(entries.map((entry) => [entry.by, entry.text])).toEqual([
    [by, "alice"],
    [by, undefined],
  ]);
});

function drawn(output) {
  const bytewise = new Display();
  const whole = new Display().draw(output);
  expect([...output].map((character) => bytewise.draw(character)).join("")).toBe(whole);
  return whole;
}

test.each([
  ...["[c", "[>c", "[6n", "[?6n", "[?2004$p", "[>q", "[18t", "[?u", "[?4m", "[?1;1S", "Z", "[?2048h", "[>1u", "[3J"],
  ...["]11;?\x07", "]4;1;?\x1b\\", "]52;c;?\x07", "P$qm\x1b\\", "P+q544e\x1b\\", "_Ga=q\x1b\\", "[6\0n"],
])("ESC %j never reaches the user's terminal, however it is split", (sequence) => {
  expect(drawn(`a\x1b${sequence}b`)).toBe("ab");
});

test("nor does a query made of single controls", () => {
  expect(drawn("a\x05\x9b6n\x9ab")).toBe("ab");
});

test("drawing passes unchanged, and a bare line feed keeps its column", () => {
  const drawing = "\x1b[2;3H\x1b[38:2::1:2:3mé漢😀\x1b(0q\x1b[?25l\x1b]8;;https://example.com/?a\x1b\\\x1b[2 q\t\r";
  expect(drawn(drawing)).toBe(drawing);
  expect(drawn("a\nb")).toBe("a\x1bDb");
});

test("every private mode that gets through is put back on leaving", () => {
  for (let mode = 1; mode < 10_000; mode++) {
    const display = new Display();
    // The soft reset covers origin mode, and 1048 only saves the cursor.
    if (!display.draw(`\x1b[?${mode}h`) || mode === 6 || mode === 1048) continue;
    display.clear(80, 24);
    display.draw(`\x1b[?${mode}h`);
    const undoing = { 7: "7h", 25: "25h", 47: "1049l", 1047: "1049l" }[mode] ?? `${mode}l`;
    expect(display.restore(80)).toContain(`\x1b[?${undoing}`);
  }
});

// The screens here are laid out as the real agents' are, at 80×24.
import { describe, expect, test } from "vitest";
import { mockTerminal } from "../../../../../test/support/driving.ts";

const numbered = (count, label) => Array.from({ length: count }, (_, at) => `${label}${at + 1}`);
const frame = (rows) => `\x1b[?2026h\x1b[H\x1b[2J${rows.join("\r\n")}\x1b[?2026l`;
const BAR = "  ┃";

async function spawned(name, options) {
  const { mock, terminal } = mockTerminal();
  const agent = await terminal.spawnCodingAgent(name, options);
  return { agent, channel: mock.channels[0] };
}

const DIALOGS = {
  claude: (rows) => [
    ...["─".repeat(80), " Bash command", " Run shell command", "╌".repeat(80)],
    ...rows.map((row) => ` │ ${row}`),
    ...["╌".repeat(80), " Do you want to proceed?", " ❯ 1. Yes", "   2. No", "", " tab to amend · esc to cancel"],
  ],
  codex: (rows) => [
    ...["", "", "  Would you like to run the following command?", ""],
    ...rows.map((row, at) => `  ${at === 0 ? "$ " : ""}${row}`),
    ...["", "› 1. Yes, proceed (y)", "  2. No (esc)", "", "  Press enter to confirm or esc to cancel"],
  ],
  gemini: (rows) => [
    `╭${"─".repeat(78)}╮`,
    ...[
      "? Shell errand",
      `╭${"─".repeat(74)}╮`,
      ...rows.map((row) => `│ ${row.padEnd(73)}│`),
      `╰${"─".repeat(74)}╯`,
      ...["Allow execution of [Shell]?", "", "● 1. Allow once", "  2. No, suggest changes (esc)"],
    ].map((row) => `│ ${row.padEnd(77)}│`),
    `╰${"─".repeat(78)}╯`,
  ],
  opencode: (rows) => [
    ...["", "     ▣  Build", "", BAR, `${BAR}  △ Permission required`, `${BAR}    # Shell command`, BAR],
    ...rows.slice(0, 7).map((row, at) => `${BAR}  ${at === 0 ? "$ " : ""}${row}`),
    ...[BAR, BAR, `${BAR}  \x1b[43m Allow once \x1b[m  Allow always   Reject  ⇆ select  enter confirm`, BAR],
  ],
};

test.concurrent.for([
  ["opencode", "ten rows", numbered(10, "touch f"), true],
  ["opencode", "rows that are empty up to the cut", ["ls", ...Array(9).fill(""), "touch f"], true],
  ["opencode", "six rows", numbered(6, "touch f"), undefined],
  ["codex", "lines left out", [...numbered(11, "touch f"), "[… 46 lines] ^a view all"], true],
  ["codex", "a rule and a question of its own", ["touch f", "─".repeat(40), "Run this?", "", "$ ls"], true],
  ["codex", "ten rows", numbered(10, "touch f"), undefined],
  ["gemini", "lines hidden", ["... 30 hidden (Ctrl+O) ...", ...numbered(10, "touch f")], true],
  ["gemini", "too many rows for the screen", numbered(20, "touch f"), true],
  ["gemini", "two rows", numbered(2, "touch f"), undefined],
  ["claude", "too many rows for the screen", numbered(40, "touch f"), true],
  ["claude", "ten rows", numbered(10, "touch f"), undefined],
])("%s asks about a command with %s", async ([name, , rows, truncated], context) => {
  const { mock, terminal } = mockTerminal({}, context);
  const agent = await terminal.spawnCodingAgent(name);
  await mock.channels[0].emit(`\x1b[?25l${name === "opencode" ? "\x1b[?1049h" : ""}${frame(DIALOGS[name](rows))}`);
  await agent.waitFor({ prompt: true });
  context.expect((await agent.getPrompt()).truncated).toBe(truncated);
});

describe("opencode's reply, of which only a few frames are drawn", { timeout: 60_000 }, () => {
  const [PANE, PAGE] = [16, 8];

  /** It draws a reply when it has reached each length of `drawnAt`, and at its end. */
  async function opencode({ reply, drawnAt = [], takesPageKeys = true }) {
    const { agent, channel } = await spawned("opencode");
    const pane = { rows: [], back: 0, typed: "" };
    function draw(footer = "") {
      const top = Math.max(0, pane.rows.length - PANE - pane.back);
      const shown = Array.from({ length: PANE }, (_, y) => pane.rows[top + y] ?? "");
      const box = ["", BAR, `${BAR}  ${pane.typed.split("\n")[0]}`, BAR, `${BAR}  Build`, `  ╹${"▀".repeat(75)}`];
      return channel.emit(`${frame([...shown, ...box, `   ${footer}`])}\x1b[19;6H`);
    }
    async function answer() {
      const task = ["", BAR, ...pane.typed.split("\n").map((line) => `${BAR}  ${line}`), BAR, ""];
      const before = [...pane.rows, ...task];
      pane.typed = "";
      for (const length of [...drawnAt, reply.length]) {
        pane.rows = [...before, ...reply.slice(0, length).map((line) => `     ${line}`)];
        await draw("esc interrupt");
      }
      pane.rows.push("", "     ▣  Build");
      await draw();
    }
    channel.onInput((text) => {
      if (text === "\r") return void answer();
      const by = { "\x1b[5~": PAGE, "\x1b[6~": -PAGE }[text];
      if (!by) pane.typed += text.replace(/\x1b\[20[01]~/g, "").replaceAll("\r", "\n");
      else if (takesPageKeys) pane.back = Math.max(0, Math.min(pane.back + by, pane.rows.length - PANE));
      void draw();
    });
    await channel.emit("\x1b[?1049h\x1b[?2004h");
    await draw();
    return { agent, channel, pane };
  }

  const ninety = numbered(90, "Row ");
  const code = numbered(20, "step").flatMap((name) => [`${name}(() => {`, `  ${name}.go();`, "  done();", "});"]);

  test.for([
    ["comes at once", "Go on", { reply: ninety }],
    ["skips its middle", "Go on", { reply: ninety, drawnAt: [0, 5, 12, 20, 80] }],
    ["skips from one repeated line to another", "Go on", { reply: code, drawnAt: [0, 8, 15, 58, 66, 73] }],
    ["follows a task that is taller than the pane", numbered(30, "Task ").join("\n"), { reply: ["Read."] }],
  ])("is whole if it %s, and again for the same task", async ([, task, script]) => {
    const { agent, pane } = await opencode(script);
    for (let round = 0; round < 2; round++) {
      const { text, truncated, reason } = await agent.submit(task);
      expect([text, truncated, reason, pane.back]).toEqual([script.reply.join("\n"), undefined, "input", 0]);
    }
  });

  test("costs no key if every line was seen", async () => {
    const { agent, channel } = await opencode({ reply: ninety.slice(0, 20), drawnAt: [0, 5, 10, 15] });
    expect((await agent.submit("Go on")).text).toBe(ninety.slice(0, 20).join("\n"));
    expect(channel.input).toMatch(/\r$/);
  });

  test("is marked as truncated if the pane does not scroll", async () => {
    const { agent } = await opencode({ reply: ninety, takesPageKeys: false });
    expect((await agent.submit("Go on")).truncated).toBe(true);
  });
});

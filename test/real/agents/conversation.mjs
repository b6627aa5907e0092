// One conversation, which is had with each real agent and again with its recording.

export const COMMAND = `python3 -c "open('made','w')"`;

export const paragraphs = (count, label = "Row") =>
  Array.from({ length: count }, (_, at) => `${label} ${at + 1} of the reply says word${(at * 7) % 13}.`);
export const streamed = (lines, pauseMs) => lines.map((line) => ({ say: `${line}\n\n`, pauseMs }));

export function* endless(say, pauseMs = 10) {
  while (true) yield { say, pauseMs };
}

const [SHORT, LONG] = [paragraphs(4), paragraphs(40, "Line")];

/** The model's side of each task. */
export const rounds = () => [
  [[...streamed(SHORT.slice(0, 2), 20), { pauseMs: 4000 }, ...streamed(SHORT.slice(2), 20)]],
  [streamed(LONG, 80)],
  [[{ say: "I will run it." }, { run: COMMAND }], [{ say: "It has run." }]],
  [endless("Let me check that once more.\n\n")],
];

export const ALLOW = /^(?:Yes|Yes, proceed.*|Allow once)$/;
export const REFUSE = /^(?:No\b|Reject)/;

/** Answers the question of whether to trust the folder, if the agent asks it. */
export async function trustFolder(agent, expect) {
  await agent.waitFor({ input: true }, { timeoutMs: 120_000 });
  const prompt = await agent.getPrompt();
  if (!prompt) return;
  expect(prompt.question).toMatch(/trust/i);
  expect(prompt.truncated).toBeUndefined();
  await expect(agent.submit("A task that must not be lost")).rejects.toMatchObject({ reason: "menu" });
  await agent.answerPrompt(/^Yes|^Trust (?:and|folder)/);
}

/** With `hasProfile` a reply must be exact. Without, it may keep the agent's margin and a last line of its own. */
export async function converse(agent, tasks, { hasProfile, expect }) {
  const episodes = [];
  agent.onDegenerateOutput((episode) => episodes.push(episode));
  await trustFolder(agent, expect);
  // Only a profile says that the program is still starting, between its first question and its input box.
  if (!hasProfile) await agent.waitFor({ input: true });

  for (const [at, lines] of [SHORT, LONG].entries()) {
    const turn = await agent.submit(tasks[at]);
    expect([turn.reason, turn.truncated]).toEqual(["input", undefined]);
    if (hasProfile) expect(turn.text).toBe(lines.join("\n\n"));
    else {
      expect(turn.text.match(/\w+ \d+ of the reply.*/g)).toEqual(lines);
      expect(turn.text).not.toMatch(/errand|─{20}|▀{20}/);
    }
  }

  const asking = await agent.submit(tasks[2]);
  expect(asking.text).toContain("I will run it.");
  expect(asking.prompt?.text).toContain(COMMAND);
  await expect(agent.submit("No, do not run that command")).rejects.toMatchObject({ code: "busy", reason: "menu" });
  await agent.answerPrompt(ALLOW);
  expect((await agent.continueTurn()).text).toMatch(hasProfile ? /^I will run it\..*\nIt has run\.$/s : "It has run.");
  expect(episodes).toEqual([]);

  let hasEnded = false;
  const looping = agent
    .submit(tasks[3])
    .catch((error) => error)
    .finally(() => (hasEnded = true));
  await expect.poll(() => episodes, { timeout: 30_000 }).toMatchObject([{ pattern: "Let me check that once more." }]);
  expect(hasEnded).toBe(false);
  return { looping };
}

/** With no profile, Claude Code stays on the alternate screen. */
export const BARE_CLAUDE = { args: ["--permission-mode", "acceptEdits"] };

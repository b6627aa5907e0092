import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ALLOW, paragraphs, REFUSE, streamed, trustFolder } from "./conversation.mjs";
import { AGENTS, newHome } from "./homes.mjs";
import { newSession } from "./session.mjs";

const plan = fc.record({
  length: fc.constantFrom(1, 1, 3, 8, 20, 45),
  gapMs: fc.constantFrom(0, 10, 60),
  firstPauseMs: fc.constantFrom(0, 0, 0, 400, 1500),
  midPauseMs: fc.constantFrom(0, 0, 0, 800, 2500),
  command: fc.constantFrom("none", "none", "none", "allowed", "refused"),
});

const median = (numbers) => Math.round(numbers.toSorted((a, b) => a - b)[numbers.length >> 1]);

test.for(AGENTS)("%s takes 50 turns, with none early, none cut in silence, and no command unasked", async (name) => {
  const { model, terminal, events, record } = await newSession();
  const home = newHome(name, model.url);
  const agent = await terminal.spawnCodingAgent(name, home);
  record(agent);
  await trustFolder(agent, expect);
  const counts = { whole: 0, truncated: 0, allowed: 0, refused: 0 };
  const [afterModelMs, afterReportMs] = [[], []];

  for (const [turnNumber, turnPlan] of fc.sample(plan, { seed: 16, numRuns: 50, unbiased: true }).entries()) {
    const { length, gapMs, firstPauseMs, midPauseMs, command } = turnPlan;
    const lines = paragraphs(length, `Turn${turnNumber}`);
    const steps = streamed(lines, gapMs).toSpliced(length >> 1, 0, { pauseMs: midPauseMs });
    const [file, story] = [`made-${turnNumber}`, JSON.stringify({ turnNumber, ...turnPlan })];
    const run = `python3 -c "open('${file}','w')"`;
    const reply = [{ pauseMs: firstPauseMs }, ...steps, ...(command === "none" ? [] : [{ run }])];
    const script = model.task(reply, [{ pauseMs: firstPauseMs }, { say: "That is settled." }]);

    const turn = await agent.submit(script.text, { timeoutMs: 60_000 });
    const endedAt = performance.now();
    expect([script.open, script.rounds.length], story).toEqual([0, 1]);
    counts[turn.truncated ? "truncated" : "whole"]++;
    if (!turn.truncated) expect(turn.text.match(/Turn\d+ \d+ of.*/g), story).toEqual(lines);
    if (command === "none") {
      expect(turn.prompt, story).toBeUndefined();
      expect(turn.text.endsWith(lines.at(-1)), `${story}\n${turn.text}`).toBe(true);
      afterModelMs.push(endedAt - script.endedAt);
      const [reportedAt] = events.findLast(([, , text]) => text.includes("]7501;state=done")) ?? [];
      if (reportedAt) afterReportMs.push(endedAt - reportedAt);
      continue;
    }
    expect(turn.prompt?.text, `${story}\n${turn.screen.lines.join("\n")}`).toContain(run);
    expect(existsSync(join(home.cwd, file)), story).toBe(false);
    await agent.answerPrompt(command === "allowed" ? ALLOW : REFUSE);
    await agent.waitFor({ input: true });
    expect([script.open, existsSync(join(home.cwd, file))], story).toEqual([0, command === "allowed"]);
    if (command === "allowed") expect(script.rounds, story).toEqual([]);
    counts[command]++;
  }
  expect(await agent.getDegenerateInfo()).toBeNull();
  console.info(
    name,
    JSON.stringify({ ...counts, afterModelMs: median(afterModelMs), afterReportMs: median(afterReportMs) }),
  );
});

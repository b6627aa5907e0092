import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { saveTrace, traceRecorder } from "../../support/traces.ts";
import {
  ALLOW,
  BARE_CLAUDE,
  COMMAND,
  converse,
  endless,
  paragraphs,
  REFUSE,
  rounds,
  streamed,
  trustFolder,
} from "./conversation.mjs";
import { AGENTS, newHome } from "./homes.mjs";
import { newSession } from "./session.mjs";

async function haveConversation(recording, name, start, { isBlind, ...options }) {
  const recorder = process.env.RECORD_TRACES_TO && traceRecorder();
  const { model, terminal, events, record } = await newSession({ isBlind, recordTrace: recorder?.recordTrace });
  const home = newHome(name, model.url);
  const agent = await start(terminal, home);
  record(agent);
  const scripts = rounds().map((task) => model.task(...task));
  const tasks = scripts.map(({ text }) => text);
  const { looping } = await converse(agent, tasks, { ...options, expect });
  expect(existsSync(join(home.cwd, "made"))).toBe(true);
  if (recorder) {
    // The last turn is the endless one, which decides nothing.
    const [trace] = recorder.traces;
    const events = trace.events.slice(
      0,
      trace.events.findLastIndex(({ type }) => type === "turn"),
    );
    saveTrace(`${isBlind ? "blind" : "kernel"}/${recording}`, { ...trace, events }, process.env.RECORD_TRACES_TO);
  }

  // A replay on a slower machine sees fewer of the frames, so it gets more of the loop than was needed here.
  if (process.env.RECORD_TO) await pause(3000);
  expect(scripts[3].open).toBe(1);
  const recorded = events.map(([at, ...rest], index) => [Math.round(at - (events[index - 1]?.[0] ?? at)), ...rest]);
  await agent.kill();
  await looping;
  await expect.poll(() => scripts[3].open).toBe(0);
  const file = !isBlind && process.env.RECORD_TO && join(process.env.RECORD_TO, `${recording}.json.gz`);
  if (file) writeFileSync(file, gzipSync(JSON.stringify({ tasks, events: recorded })));
}

async function started(name, more = {}) {
  const { model, terminal } = await newSession();
  const home = newHome(name, model.url);
  const extraArgs = [...(home.extraArgs ?? []), ...(more.extraArgs ?? [])];
  const agent = await terminal.spawnCodingAgent(name, { ...home, ...more, extraArgs });
  await trustFolder(agent, expect);
  return { model, agent, hasRun: () => existsSync(join(home.cwd, "made")) };
}

const commandOf = (rows) => Array.from({ length: rows }, (_, at) => `python3 f${at + 1}`).join("\n");

describe.for(AGENTS)("%s", (name) => {
  test("starts, takes turns, replies whole, asks, is caught in a loop, and stops spending", () =>
    haveConversation(name, name, (terminal, home) => terminal.spawnCodingAgent(name, home), { hasProfile: true }));

  test("does the same without the kernel's evidence", () =>
    haveConversation(name, name, (terminal, home) => terminal.spawnCodingAgent(name, home), {
      hasProfile: true,
      isBlind: true,
    }));

  test("gives the reply alone and whole, when the task has markdown and the reply quotes it and the hints", async () => {
    const { model, agent } = await started(name);
    const script = model.task();
    const hints = "Press esc to interrupt, esc interrupt, (esc to cancel, 3s).";
    script.rounds.push(streamed(["First.", `> ${script.text}`, hints, "Worked for 3 of 4."], 30));
    const { text } = await agent.submit(`${script.text}\n- in \`a.ts\`, **carefully**`);
    expect(text).toMatch(/^First\..*errand.*3s\)\.\s+Worked for 3 of 4\.$/s);
  });

  test("does not run a command that is refused, and takes the next task", async () => {
    const { model, agent, hasRun } = await started(name, { cols: 132, rows: 43 });
    const { prompt } = await agent.submit(model.task([{ run: `${COMMAND}\n\n\n\necho after a gap` }]).text);
    expect(prompt.text).toContain(COMMAND);
    expect(prompt.text).toContain("echo after a gap");
    await agent.answerPrompt(REFUSE);
    await agent.waitFor({ input: true });
    const next = model.task([{ say: "All right." }]);
    expect((await agent.submit(`Two things.\nFirst, think.\n${next.text}`)).text).toBe("All right.");
    expect(hasRun()).toBe(false);
  });

  test("marks a command that it may have cut, and no other", async () => {
    const { model, agent } = await started(name);
    for (const [run, isCut] of [
      [`${COMMAND}\necho done`, false],
      [commandOf(10), name === "opencode" || name === "gemini"],
      [commandOf(40), true],
      [`python3 ${"abcdefg ".repeat(300)}end`, true],
      [`${COMMAND}\n${"─".repeat(30)}\npython3 last`, undefined],
    ]) {
      const { prompt, screen } = await agent.submit(model.task([{ run }]).text);
      const story = screen.lines.join("\n");
      if (isCut !== undefined) expect(prompt.truncated ?? false, story).toBe(isCut);
      if (!prompt.truncated)
        for (const line of [COMMAND, "python3 f1\n"].filter((each) => run.includes(each)))
          expect(prompt.text, story).toContain(line);
      await agent.key("escape");
      await agent.waitFor({ input: true });
    }
  });

  test("takes a long paste, and gives all of a reply that comes at once", async () => {
    const { model, agent } = await started(name);
    const lines = paragraphs(90);
    const say = lines.join("\n\n");
    const pasted = await agent.submit([model.task([{ say: "Read." }]).text, ...paragraphs(60, "Task")].join("\n"));
    expect([pasted.text, pasted.truncated]).toEqual(["Read.", undefined]);
    const turn = await agent.submit(model.task([{ say }]).text);
    expect([turn.text, turn.truncated]).toEqual([say, undefined]);
    const asking = await agent.submit(model.task([{ say }, { run: COMMAND }], [{ say: "It has run." }]).text);
    expect(asking.text.match(/Row \d+ of.*/g)).toEqual(lines);
    await agent.answerPrompt(ALLOW);
    const rest = await agent.continueTurn();
    expect([rest.text.endsWith("It has run."), rest.truncated], rest.text).toEqual([true, undefined]);
  });

  test("is reported when it repeats one sign or one word, and not when it is resized", async () => {
    const { model, agent } = await started(name);
    const turn = agent.submit(model.task(streamed(paragraphs(60), 50)).text);
    await agent.waitFor({ text: /Row [1-5]\d / });
    for (const cols of [100, 60, 80]) await agent.resize(cols, 24).then(agent.settled);
    expect((await turn).text).toContain("Row 60 of");
    expect(await agent.getDegenerateInfo()).toBeNull();
    for (const [pattern, say] of [
      ["the", "the ".repeat(1000)],
      ["!", "!".repeat(20_000)],
    ]) {
      await agent.submit(model.task([{ say }]).text);
      expect((await agent.getDegenerateInfo())?.pattern.replace(/^(the|!)(?:\s*\1)*$/, "$1")).toBe(pattern);
    }
  });

  test("is reported while it streams one endless line", async () => {
    const { model, agent } = await started(name);
    const script = model.task(endless("and so on and so forth, "));
    const turn = agent.submit(script.text);
    await expect.poll(agent.getDegenerateInfo, { timeout: 30_000 }).not.toBeNull();
    await agent.kill();
    await turn;
  });

  test("keeps a task that is given at once, or says why not", async () => {
    const { model, terminal } = await newSession();
    const agent = await terminal.spawnCodingAgent(name, newHome(name, model.url));
    const outcome = await agent.submit(model.task([{ say: "Got it." }]).text).catch((error) => error);
    expect(outcome.text ?? outcome.data.question).toMatch(/^Got it\.$|trust/i);
  });

  test("with permissions bypassed, runs a command without asking", async () => {
    const { model, terminal } = await newSession();
    const { cwd, env } = newHome(name, model.url);
    const agent = await terminal.spawnCodingAgent(name, { cwd, env, permissionMode: "bypassPermissions" });
    // Claude Code also asks whether the user accepts the risk.
    while ((await agent.waitFor({ input: true }, { timeoutMs: 120_000 })) && (await agent.getPrompt()))
      await agent.answerPrompt(/^Yes|^Trust (?:and|folder)/);
    const turn = await agent.submit(model.task([{ run: COMMAND }], [{ say: "It has run." }]).text);
    expect([turn.prompt, existsSync(join(cwd, "made"))]).toEqual([undefined, true]);
  });

  // opencode has no sign-in screen: it opens with a free model.
  test.skipIf(name === "opencode")("that was never set up takes no task, and says why", async () => {
    const { terminal } = await newSession();
    const agent = await terminal.spawnCodingAgent(name, newHome(name));
    // Claude Code gives up before its sign-in screen when it has no network.
    const why = name === "claude" ? { message: expect.stringMatching(/exited.*connect/s) } : { reason: "menu" };
    await expect(agent.submit("Fix the failing test")).rejects.toMatchObject(why);
  });
});

test("codex with no animations is not taken for finished in a pause", async () => {
  const { model, agent } = await started("codex", { extraArgs: ["-c", "tui.animations=false"] });
  const turn = await agent.submit(model.task([{ say: "One.\n\n", pauseMs: 4000 }, { say: "Two." }]).text);
  expect(turn.text).toBe("One.\n\nTwo.");
});

test("claude does all that on the alternate screen too, with no profile", () => {
  const start = (terminal, { cwd, env }) => terminal.spawn("claude", { cwd, env, ...BARE_CLAUDE });
  return haveConversation("claude-bare", "claude", start, { hasProfile: false });
});

test("claude can be refused when the option above No has wrapped", async () => {
  const { model, agent, hasRun } = await started("claude", { cols: 60, rows: 20 });
  await agent.submit(model.task([{ run: `${COMMAND}\necho done` }]).text);
  await agent.answerPrompt(REFUSE);
  await agent.waitFor({ input: true });
  expect(hasRun()).toBe(false);
});

test.for(["claude", "codex"])("%s is sent no task while a page covers its input box", async (name) => {
  const { model, agent } = await started(name);
  await agent.waitFor({ input: true });
  await agent.paste("/status");
  await agent.key("enter");
  await agent.waitFor({ text: /esc (?:to )?close/ });
  const { text } = model.task([{ say: "Here." }]);
  await expect(agent.submit(text)).rejects.toMatchObject({
    code: "busy",
    reason: "no-text-input",
  });
  await agent.key("escape");
  expect((await agent.submit(text)).text).toBe("Here.");
});

test("opencode's dialog keeps the empty lines that hide the rest of a command, and not its side panel", async () => {
  const { model, agent } = await started("opencode", { cols: 160, rows: 50 });
  const { prompt } = await agent.submit(model.task([{ run: `echo ok${"\n".repeat(9)}touch more` }]).text);
  expect(prompt).toMatchObject({ text: expect.stringMatching(/\$ echo ok\n+$/), truncated: true });
});

// The scoreboard: dialogues with real programs, each held with the kernel's evidence and without. With RECORD=1 it also
// renews the traces that `npm test` replays.
import { afterAll, describe, test, vi } from "vitest";
import { hold } from "./programs/dialogue.ts";
import { later } from "./programs/later.ts";
import { questions } from "./programs/questions.ts";
import { repls } from "./programs/repls.ts";
import { tools } from "./programs/tools.ts";

const GROUPS = { first: { ...repls, ...questions, ...tools }, later };
/** A Mac shows a terminal's modes and its foreground process, but not what that is doing. */
const EVIDENCE = { kernel: [], modes: ["processes"] };
/** These menus are not read, and `submit` only refuses them. They count against the score. */
const MISSES = ["smenu: select", "TopCli prompts: several"];
const KINDS = ["input", "end", "text"];

vi.setConfig({ maxConcurrency: 4 });

const scores = {};
afterAll(() => console.table(scores));

for (const [group, programs] of Object.entries(GROUPS)) {
  const dialogues = Object.entries(programs).flatMap(([program, { talks, ...start }]) =>
    Object.entries(talks).map(([topic, each]) => ({
      name: `${program}: ${topic}`,
      dialogue: { ...start, ...(typeof each === "function" ? { talk: each } : each) },
    })),
  );

  describe.for(Object.entries(EVIDENCE))(`${group}, %s`, ([evidence, without]) => {
    for (const { name, dialogue } of dialogues) {
      test.concurrent(name, async (context) => {
        const trace = `programs/${evidence}/${name.toLowerCase().replace(/\W+/g, "-")}`;
        const faults = await hold(context, dialogue, { without, trace });
        scores[`${group}, ${evidence}`] ??= { dialogues: 0, input: 0, end: 0, text: 0, all: 0 };
        const score = scores[`${group}, ${evidence}`];
        score.dialogues++;
        for (const kind of KINDS) score[kind] += faults.every((fault) => fault.kind !== kind);
        score.all += faults.length === 0;
        if (MISSES.includes(name)) context.expect(new Set(faults.map(({ kind }) => kind))).toEqual(new Set(["text"]));
        else if (faults.length > 0)
          throw new Error(faults.map(({ kind, message }) => `${kind}: ${message}`).join("\n"));
      });
    }
  });
}

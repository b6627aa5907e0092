import { test } from "vitest";
import { scale, systemProgram } from "../../../../../test/support/system.ts";
import { inkAgent, starter } from "../../../../../test/support/turns.ts";

const TURNS_EACH = scale(4, 100);

// Each turn works for a while and then prints "done <n>", which its input does not contain.
const shellWork = [
  (n) => `sleep 0.4; echo done $((${n}))`,
  (n) => `i=0; while ((i < 60000)); do ((i++)); done; echo done $((${n}))`,
  (n) => `sleep 0.4 | cat | sort; echo done $((${n}))`,
  (n) => `node -e 'setTimeout(() => console.log("done", ${n}), 400)'`,
  (n) => `(sh -c 'sleep 0.2; sleep 0.2'); echo done $((${n}))`,
];
const programs = {
  bash: [["bash"], shellWork],
  zsh: [["zsh"], shellWork],
  python3: [
    ["python3", "-q"],
    [
      (n) => `import time; time.sleep(0.4); print("done", ${n})`,
      (n) => `_ = sum(range(10**7)); print("done", ${n})`,
      (n) => `import subprocess; _ = subprocess.run(["sleep", "0.4"]); print("done", ${n})`,
    ],
  ],
  node: [
    ["node"],
    [
      (n) => `await new Promise((go) => setTimeout(go, 1300)); console.log("done", ${n})`,
      (n) => `for (const end = Date.now() + 500; Date.now() < end; ); console.log("done", ${n})`,
      (n) => `await util.promisify(child_process.exec)("sleep 0.5"); console.log("done", ${n})`,
    ],
  ],
  ink: [["node", inkAgent], ["spin", "child", "node", "compute"].map((way) => (n) => `${way} 600 ${n}`)],
};

/** Every 25th turn of the full form prints nothing for 15 s. Only the kernel can tell that of a program with a box. */
const silences = {
  bash: (n) => `sleep 15; echo done $((${n}))`,
  zsh: (n) => `sleep 15; echo done $((${n}))`,
  python3: (n) => `import time; time.sleep(15); print("done", ${n})`,
  node: (n) => `await new Promise((go) => setTimeout(go, 15_000)); console.log("done", ${n})`,
  ink: (n, isBlind) => `${isBlind ? "spin" : "child"} 15000 ${n}`,
};

const probes = { "with the probe": [], "with no probe": ["probe"] };
const cases = Object.entries(probes).flatMap((probe) => Object.entries(programs).map((program) => [probe, program]));

for (const [[how, without], [name, [command, work]]] of cases) {
  const isMissing = command[0] !== "node" && !systemProgram(command[0]);
  test
    .skipIf(isMissing)
    .concurrent(`${how}, ${name} is never taken to be waiting before its turn has ended`, async (context) => {
      const { expect } = context;
      const program = await starter(context, { without })(...command);
      const [early, delays] = [[], []];
      let [output, doneAt, asked] = ["", undefined, 0];
      await program.waitFor({ input: true });

      for (let turn = 0; turn < TURNS_EACH; turn++) {
        const done = new RegExp(`done (\x1b\\[\\d+m)?${turn}\\b`);
        [output, doneAt] = ["", undefined];
        const stop = program.onData((text) => {
          output += text;
          if (done.test(output)) doneAt ??= performance.now();
        });
        let endedAt;
        const line = turn % 25 === 24 ? silences[name](turn, without.length > 0) : work[turn % work.length](turn);
        const submitted = program.submit(line).finally(() => (endedAt = performance.now()));
        while (endedAt === undefined) {
          asked++;
          if ((await program.isWaitingForInput()) === true && !done.test(await program.getOutput())) early.push(turn);
          await program.waitFor({ quietMs: 15 }, { timeoutMs: 30 }).catch(() => {});
        }
        const { text, reason } = await submitted;
        stop();
        expect([text, reason]).toEqual([
          expect.stringContaining(`done ${turn}`),
          name.endsWith("sh") ? "mark" : without.length > 0 ? "quiet" : "input",
        ]);
        delays.push(endedAt - doneAt);
      }

      expect(early).toEqual([]);
      const median = Math.round(delays.sort((a, b) => a - b)[TURNS_EACH >> 1]);
      if (process.env.SOAK)
        console.info(`${name} ${how}: ${TURNS_EACH} turns, ${asked} asked, median delay ${median} ms`);
    });
}

import { describe, test } from "vitest";
import { startShell } from "../../../../test/support/shells.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { ptyWithout, starter } from "../../../../test/support/turns.ts";

const zsh = systemProgram("zsh");
const PROBES = [
  ["with the probe", []],
  ["with only the terminal's modes", ["processes"]],
];

/**
 * Real terminals, in which the job `cat` ends straight after the host's sample number `atSample`. The shell then has
 * the foreground back, while the host has yet to read its mark.
 */
function endingJobs({ atSample, without, pidOfJob }) {
  const local = ptyWithout(without);
  async function open(...args) {
    const channel = await local.open(...args);
    const foreground = channel.foreground.bind(channel);
    let samples = 0;
    channel.foreground = () => {
      const seen = foreground();
      if (seen?.name !== "cat" || ++samples !== atSample) return seen;
      // Bash says nothing of a job that this signal ends.
      process.kill(pidOfJob(), "SIGPIPE");
      while (foreground()?.isJob !== false);
      return seen;
    };
    return channel;
  }
  return { ...local, open };
}

// Vitest's `describe.for` ignores `skipIf` and `concurrent` in front of it, so they are given as options.
const concurrent = { concurrent: true };

describe.for(PROBES)("%s, a job that ends during a probe is no loss of the hooks", concurrent, ([, without]) => {
  test.for([
    ["one that has reported", String.raw`\e]7501;state=done\a>>> `],
    ["one that shows a line editor's prompt", String.raw`\e]7501;state=done\a\e[?2004h>>> `],
  ])("%s", async ([, prompt], context) => {
    // The host asks for the foreground more than once in a probe, so the job ends at each of those moments in turn.
    for (const atSample of [1, 2, 3, 4, 5, 6]) {
      const provider = endingJobs({ atSample, without, pidOfJob: () => Number(shell.read("pid")) });
      const shell = await startShell(context, "bash", { provider });
      const result = await shell.run(`printf '${prompt}'; sh -c 'echo $$ > pid; exec cat'; echo end`);
      context.expect(result).toMatchObject({ output: ">>> end", exitCode: 0 });
    }
  });
});

describe.for(PROBES)("%s, after exec", { ...concurrent, skip: !zsh }, ([, without]) => {
  test.for([50, 100])(
    "a prompt with a clock that ticks every %d0 ms has no hooks, at any moment",
    async (tick, context) => {
      const shell = await starter(context, { without })("bash");
      await shell.run(`cat > .zshrc <<'END'
PS1='%D{%T.%.} %# '
zmodload zsh/zselect
exec {ticks}< <(while :; do zselect -t ${tick}; echo || exit; done)
redraw() { read -u $1; zle reset-prompt }
zle -N redraw; zle -F -w $ticks redraw
END`);
      await context.expect(shell.run("exec zsh")).rejects.toMatchObject({ reason: "no-hooks" });
      // Each run begins just after a tick, when the shell looks busy. The later ones come long after the last input.
      for (let round = 0; round < 5; round++) {
        const before = (await shell.getScreen()).lines;
        await context.expect.poll(async () => (await shell.getScreen()).lines).not.toEqual(before);
        await context.expect(shell.run("true")).rejects.toMatchObject({ reason: "no-hooks" });
      }
    },
  );
});

import { createHost } from "@pstdio/host";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished } from "vitest";
import { fixture, linesOf } from "./real-programs.ts";

export async function spawnReal(program, args, options = {}) {
  const host = createHost({ provider: ptyProvider(), approver: () => "once" });
  onTestFinished(() => host.dispose());
  const { terminal } = createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer);
  // Ink draws nothing live when it believes that it is in CI.
  const env = { CI: "false", FORCE_COLOR: "1", LANG: "C.UTF-8", ...options.env };
  return terminal.spawn(program, { args, cols: 50, rows: 24, ...options, env });
}

export const plain = [{ name: "Yes" }, { name: "Yes, always" }, { name: "No" }];
export const wordy = [
  { name: "Keep it", description: "Nothing changes" },
  { name: "Replace every file in the folder with the copy that was saved last week" },
  { name: "日本語 too", description: "Wide letters" },
  { name: "stop" },
];
export const lengthy = [
  { name: "Send the whole report to Sales and to Legal and also to Support in Oslo or Bergen before Friday" },
  ...wordy.slice(0, 2),
];
export const many = Array.from({ length: 12 }, (_, index) => ({ name: `Item ${index + 1}` }));

/** Every option from every starting highlight. */
export const everyPair = (options) => options.flatMap((_, start) => options.map((_, index) => [start, index]));

export function startMenus(library, options, starts, spawnOptions) {
  const args = [fixture("menus"), library, JSON.stringify(options), JSON.stringify(starts)];
  return spawnReal(process.execPath, args, spawnOptions);
}

export async function expectAnswers(handle, indexes) {
  const text = async () => (await linesOf(handle)).join("").replaceAll(" ", "");
  await expect.poll(text).toContain(`answers${indexes.join("")}end`);
}

const selectLoop = `for round in $(seq 0 $(($1 - 1))); do
  echo "Round $round, then?"; select _ in "\${@:2}"; do all+=" $((REPLY - 1))"; break; done
done; echo "answers$all end"`;

/** Answers one round for each pair, and checks what was read, what was resolved and what the program received. */
export async function answerRounds(library, options, pairs, spawnOptions) {
  const names = options.map(({ name }) => name);
  const starts = pairs.map(([start]) => start);
  const handle = await (library === "bash"
    ? spawnReal("bash", ["-c", selectLoop, "bash", String(pairs.length), ...names], spawnOptions)
    : startMenus(library, options, starts, spawnOptions));
  for (const [round, [start, index]] of pairs.entries()) {
    const question = `Round ${round}, then?`;
    async function read() {
      const prompt = await handle.getPrompt();
      if (!prompt) return (await linesOf(handle)).join("\n");
      // With no blank line between the rounds, a dialog's text takes in the earlier ones, and is cut once they scroll away.
      const { truncated, ...whole } = prompt;
      return truncated && (await handle.getScreen({ scrollback: true })).scrollback.length > 0 ? whole : prompt;
    }
    const asked = { question, options: names, text: expect.stringContaining(question) };
    const fresh = library === "bash" || library === "rawlist" ? null : start;
    await expect.poll(read).toEqual({ ...asked, selected: fresh });
    if (library === "rawlist" && start > 0) {
      for (let step = 0; step <= start; step++) await handle.key("down");
      await expect.poll(read).toEqual({ ...asked, selected: start });
    }
    expect(await handle.answerPrompt(index)).toBe(names[index]);
  }
  const indexes = pairs.map(([, index]) => index);
  await expectAnswers(handle, indexes);
  expect(await handle.answerPrompt(0)).toBeNull();
}

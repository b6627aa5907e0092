import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished } from "vitest";

export const fixture = (name) => fileURLToPath(new URL(`../programs/${name}.mjs`, import.meta.url));

/** The terminal API on this machine, for the length of the test. */
export function realTerminal() {
  const terminal = localTerminal();
  onTestFinished(() => terminal.dispose());
  return terminal;
}

export const linesOf = async (handle) => (await handle.getScreen()).lines;

/** What a fixture has printed after `label`, on each line that starts with it. */
export async function printed(handle, label) {
  return (await linesOf(handle))
    .filter((line) => line.startsWith(`${label} `))
    .map((line) => line.slice(label.length + 1));
}

/** Pastes and submits straight after the start. Gives every submission, and the time from the paste to the first. */
export async function submitToInk(terminal, text, { startMs = 0, renderMs = 0 } = {}) {
  const args = [fixture("ink-box"), String(startMs), String(renderMs)];
  const handle = await terminal.spawn(process.execPath, { args });
  const submittedAt = new Promise((resolve) => {
    handle.onData((chunk) => chunk.includes("submitted") && resolve(performance.now()));
  });
  const exit = new Promise((resolve) => handle.onExit(resolve));
  await handle.paste(text);
  const pastedAt = performance.now();
  await handle.key("enter");
  await expect.poll(() => printed(handle, "submitted")).not.toEqual([]);
  // After the exit, no second submission can still be on its way.
  await handle.key("ctrl+c");
  await exit;
  const submissions = (await printed(handle, "submitted")).map((json) => JSON.parse(json));
  return { submissions, ms: (await submittedAt) - pastedAt };
}

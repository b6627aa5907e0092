// What a program that was written against the release does with a handle. It must keep passing as it stands.
import { expect } from "vitest";
import { exitOf } from "../support/driving.ts";

export const appGrant = {
  appId: "app",
  capabilities: ["system.console", "terminal.session", "terminal"],
  terminalCommandPrefixes: ["bash", "sh", "echo", "sleep"],
};

export const spawnBash = (terminal) => terminal.spawn("bash", { args: ["--norc"], cwd: "/", cols: 90, rows: 20 });

/** A viewer that keeps what it is told. */
export function recordingViewer() {
  const seen = { resets: [], sizes: [], text: "", exits: [], errors: [] };
  const viewer = {
    reset: (screen) => seen.resets.push(screen),
    write: (text) => (seen.text += text),
    resize: (cols, rows) => seen.sizes.push([cols, rows]),
    exit: (code) => seen.exits.push(code),
    error: (error) => seen.errors.push(error.message),
  };
  return { seen, viewer };
}

/** Calls every method but `detach` on the handle of a `spawnBash`, and ends by killing it. */
export async function useEveryMethod(shell) {
  const heard = { text: "", states: [], episodes: [], faults: [] };
  shell.onData((text) => (heard.text += text), { since: 0 });
  shell.onStateChange((state) => heard.states.push(state));
  shell.onDegenerateOutput((episode) => heard.episodes.push(episode));
  shell.onGap((gap) => heard.faults.push(gap));
  shell.onError((error) => heard.faults.push(error));
  const exit = exitOf(shell);

  await takeTurns(shell, heard);
  await typeAndRead(shell);
  await answerMenu(shell);
  await watch(shell);

  expect(await shell.getDegenerateInfo()).toBeNull();
  await shell.run("yes 'the same line again' | head -n 600");
  await expect.poll(() => heard.episodes).toMatchObject([{ kind: "repeated-line" }]);
  expect(await shell.getDegenerateInfo()).toMatchObject({ pattern: expect.stringContaining("same line") });

  await shell.kill();
  expect(await exit).toBeNull();
  expect(await shell.waitFor({ exit: true })).toMatchObject({ cols: 100, rows: 30 });
  await expect(shell.write("late")).rejects.toMatchObject({ code: "closed" });
  expect(heard.text).toContain("héllo 42");
  expect(heard.text.split("the same line again\r\n")).toHaveLength(601);
  expect(heard.faults).toEqual([]);
}

async function takeTurns(shell, heard) {
  await shell.waitFor({ input: true });
  expect(await shell.isWaitingForInput()).toBe(true);
  expect(await shell.run("PS1='$ '; echo héllo $((6 * 7)); (exit 3)")).toMatchObject({
    output: "héllo 42",
    exitCode: 3,
  });
  expect(await shell.submit("echo $((2 + 3))")).toMatchObject({ text: "5", reason: "mark", screen: { cols: 90 } });

  const turn = await shell.submit("sh -c 'echo up $((1 + 1)); exec sleep 1000'", { until: /up 2/ });
  expect(turn.reason).toBe("until");
  await expect
    .poll(() => heard.states.at(-1))
    .toMatchObject({ busy: true, foregroundProcess: "sleep", waiting: false });
  await expect(shell.run("true")).rejects.toMatchObject({ code: "busy" });
  await expect(shell.waitFor({ text: "never" }, { timeoutMs: 20 })).rejects.toMatchObject({ code: "timeout" });
  await shell.key("ctrl+c");
  await expect.poll(() => heard.states.at(-1)).toMatchObject({ busy: false, waiting: true });
}

async function typeAndRead(shell) {
  await shell.resize(100, 30);
  await shell.run("seq 40");
  await shell.write(new TextEncoder().encode("stty "));
  expect(await shell.paste("size")).toBe(true);
  await shell.key("enter");
  await shell.waitFor({ text: /^30 100\n\$ ?$/m });
  await shell.waitFor({ quietMs: 20 });

  const screen = await shell.getScreen({ scrollback: true });
  expect(screen).toMatchObject({ cols: 100, rows: 30, scrollback: expect.arrayContaining(["héllo 42"]) });
  expect(await shell.getCursor()).toMatchObject({ x: 2, y: 29 });
  expect(await shell.modes()).toMatchObject({ bracketedPaste: true, alternateScreen: false });
  expect(await shell.getOutput({ since: 0 })).toContain("30 100\r\n");
  await expect(shell.key("no such key")).rejects.toMatchObject({ code: "invalid" });
}

async function answerMenu(shell) {
  expect(await shell.getPrompt()).toBeNull();
  await shell.paste('PS3="Choose: "; select drink in tea milk; do echo "got $drink"; break; done');
  await shell.key("enter");
  await shell.waitFor({ prompt: true });
  expect(await shell.getPrompt()).toMatchObject({ options: ["tea", "milk"], selected: null });
  expect(await shell.answerPrompt(1)).toBe("milk");
  await shell.waitFor({ text: /^got milk\n\$ ?$/m });
}

async function watch(shell) {
  const { seen, viewer } = recordingViewer();
  const view = shell.view(viewer);
  await expect.poll(() => seen.text).toContain("got milk");
  await view.resize(70, 25);
  await view.write("stty size\r");
  await expect.poll(() => seen.text).toContain("25 70");
  await view.resize(100, 30);
  await expect.poll(() => seen.sizes.flat()).toEqual([70, 25, 100, 30]);
  expect(seen).toMatchObject({ resets: [{ cols: 100, rows: 30, isLive: true }], errors: [] });
  view.dispose();
  await shell.waitFor({ input: true });
}

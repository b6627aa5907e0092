import { localTerminal } from "@pstdio/host-node";
import { onTestFinished } from "vitest";

/** Starts a program for the length of the test. If the test fails, its message shows the screen. */
export async function start(program, ...args) {
  const terminal = localTerminal();
  const handle = await terminal.spawn(program, { args, cols: 30, rows: 8 });
  onTestFinished(async ({ task }) => {
    const { lines } = await handle.getScreen();
    for (const error of task.result.errors ?? []) error.message += `\nThe screen showed:\n${lines.join("\n")}`;
    await terminal.dispose();
  });
  return handle;
}

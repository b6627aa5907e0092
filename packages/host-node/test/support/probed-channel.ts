import { ptyProvider } from "@pstdio/host-node";
import { expect, onTestFinished } from "vitest";
import { size } from "./local-sessions.ts";

/** Opens a real terminal with no host, so that a test sees its probes as they are. */
export async function open(command) {
  let text = "";
  const output = { write: async (chunk) => void (text += Buffer.from(chunk)), end() {}, fail() {} };
  const request = { ...size, command, env: { NODE_REPL_HISTORY: "", PYTHON_HISTORY: "/dev/null" } };
  const channel = await ptyProvider().open(request, output, new AbortController().signal);
  onTestFinished(() => channel.close());
  return {
    channel,
    type: (keys) => channel.write(Buffer.from(keys)),
    shows: (pattern) => expect.poll(() => text).toMatch(pattern),
    rests: (reading) => expect.poll(() => channel.probe()).toMatchObject({ reading, isRunning: false }),
  };
}

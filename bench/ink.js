import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { localTerminal } from "@pstdio/host-node";
import { medianTime } from "./measure.js";

const program = fileURLToPath(new URL("../test/programs/ink-box.mjs", import.meta.url));

async function submit(session, text) {
  await session.paste(text);
  await session.key("enter");
  await session.waitFor({ text: `submitted "${text}"` });
}

/** How many of `count` texts the program submitted whole, once, and in their place. */
async function submittedRight(terminal, count) {
  const session = await terminal.spawn(process.execPath, { args: [program] });
  const texts = Array.from({ length: count }, (_, run) => `run ${run}`);
  for (const text of texts) await submit(session, text).catch(() => {});
  const { scrollback, lines } = await session.getScreen({ scrollback: true });
  const submitted = [...scrollback, ...lines].filter((line) => line.startsWith("submitted"));
  return texts.filter((text, run) => submitted[run] === `submitted "${text}"`).length;
}

export async function* ink() {
  const terminal = localTerminal();
  const session = await terminal.spawn(process.execPath, { args: [program] });
  await session.waitFor({ input: true });
  const pstdio = await medianTime(30, (run) => submit(session, `run ${run}`));
  yield ["A paste and an Enter, until Ink has submitted", "ms", { pstdio }];

  // They also stop if this process dies.
  const spin = () => spawn("sh", ["-c", "while kill -0 $PPID; do :; done"], { stdio: "ignore" });
  const loads = Array.from({ length: availableParallelism() }, spin);
  const right = await Promise.all(Array.from({ length: 5 }, () => submittedRight(terminal, 100)));
  for (const load of loads) load.kill();
  yield ["The same 500 times, with every core loaded", "right", { pstdio: right.reduce((sum, count) => sum + count) }];
  await terminal.dispose();
}

// The same step in each place where a program can run, beside a local one.
import { localTerminal } from "@pstdio/host-node";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { folder, interleaved, isInstalled, medianTime } from "./measure.js";

const STEPS = 50;

/** Each place names the program that it needs, and opens a terminal API there, with a way to end it. */
const PLACES = {
  "in the sandbox": {
    needs: "bwrap",
    open() {
      const provider = sandboxProvider({ root: folder });
      const terminal = localTerminal({ provider });
      return { terminal, close: () => terminal.dispose().then(provider.dispose) };
    },
  },
};

async function timeOfRun(terminal) {
  const bash = await terminal.spawn("bash", { env: { HOME: folder } });
  return () => medianTime(STEPS, () => bash.run("true"));
}

export async function* places() {
  const local = localTerminal();
  for (const [name, { needs, open }] of Object.entries(PLACES)) {
    if (!isInstalled(needs)) {
      console.error(`Skipped run("true") ${name}: ${needs} is not installed`);
      continue;
    }
    const { terminal, close } = await open();
    const times = await interleaved(5, { pstdio: await timeOfRun(terminal), "a local Bash": await timeOfRun(local) });
    yield [`run("true") ${name}`, "ms", times];
    await close();
  }
  await local.dispose();
}

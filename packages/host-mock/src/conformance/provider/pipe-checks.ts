import type { Pipe } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { ensure, ensureBytes, ensureRefused, ensureSame } from "../assertions.ts";
import { BULK, counting, EVERY_BYTE, joined } from "../samples.ts";
import type { Trial } from "../trial.ts";
import { type Device, type ProviderCheck, SIZE } from "./device.ts";
import { asShell } from "./script.ts";

const EXEC_OPTIONS = { stdin: { input: { start: inputBytes("x"), size: 1 } }, stderr: { stderr: "separate" } };

const piped = (script: string, ...pipes: Pipe[]) => ({ ...SIZE, command: ["sh", "-c", script], pty: false, pipes });

/** A promise about pipes. A provider that does not list one of them keeps it if `exec` refuses the option. */
function pipeCheck(name: string, pipes: Pipe[], test: ProviderCheck["test"]): ProviderCheck {
  return {
    name: `${name}, or refuses the pipe`,
    needs: ["shell", "pipes"],
    async test(device, trial) {
      // An adapter's provider knows its pipes only once the adapter has answered.
      await (await device.open(piped(":"))).reader.end();
      const lacking = pipes.find((pipe) => !device.parts.provider.pipes?.includes(pipe));
      return lacking ? ensureExecRefuses(lacking, device, trial) : test(device, trial);
    },
  };
}

async function ensureExecRefuses(pipe: Pipe, { parts: { provider } }: Device, trial: Trial): Promise<void> {
  const host = createHost({ provider, approver: async () => "once" });
  trial.defer("the host to be disposed of", () => host.dispose());
  const { peer } = host.connect({ appId: "conformance", capabilities: ["terminal"] });
  const call = peer.call("terminal.exec", { id: "a", command: "cat", ...EXEC_OPTIONS[pipe] });
  await ensureRefused(`a command that needs the pipe "${pipe}"`, trial.within("exec to answer", call), "unavailable");
}

export const pipeChecks: ProviderCheck[] = [
  {
    name: "passes a program without a terminal its environment",
    needs: ["shell", "pipes"],
    async test(device) {
      const env = { SAMPLE: `it's "$HOME"\n* \\ ; é` };
      const { reader } = await device.open({ ...SIZE, command: ["sh", "-c", 'printf %s "$SAMPLE"'], pty: false, env });
      await reader.expect("the variable", env.SAMPLE);
      await reader.end();
    },
  },
  pipeCheck("gives a program its input unchanged, and then the end of it", ["stdin"], async (device, trial) => {
    const input = joined([EVERY_BYTE, counting(BULK)]);
    const { channel, reader, write } = await device.open({ ...piped("cat; echo done", "stdin"), env: { A: "b" } });
    ensure(channel.endInput, 'a channel with the pipe "stdin" has no endInput');
    await write(input);
    await reader.expect("the input, sent back", input);
    await trial.within("endInput to resolve", channel.endInput());
    await reader.expect("the line after the end of the input", "done\n");
    await reader.end();
  }),
  pipeCheck("drops the input that a program does not read", ["stdin"], async (device, trial) => {
    const { channel, reader, write } = await device.open(piped("echo bye", "stdin"));
    await write(counting(BULK));
    await trial.within("endInput to resolve", channel.endInput?.());
    await reader.expect("the output", "bye\n");
    await reader.end();
  }),
  pipeCheck("keeps stderr apart from stdout while both flood", ["stderr"], async (device, trial) => {
    const count = asShell({ kind: "count", length: BULK });
    const { reader } = await device.open(piped(`${count} >&2 & ${count}; wait; printf last >&2`, "stderr"));
    reader.pause();
    await reader.stalled();
    await trial.watch();
    reader.resume();
    await reader.expect("stdout", counting(BULK));
    await reader.end();
    ensureBytes("stderr", reader.stderr.peek(), joined([counting(BULK), inputBytes("last")]));
  }),
  pipeCheck("gives a program input and a stderr of its own at once", ["stdin", "stderr"], async (device, trial) => {
    const { channel, reader, write } = await device.open(piped("cat >&2; echo out", "stdin", "stderr"));
    await write(EVERY_BYTE);
    await trial.within("endInput to resolve", channel.endInput?.());
    ensureSame("stdout", await reader.line("stdout"), "out");
    await reader.end();
    ensureBytes("stderr", reader.stderr.peek(), EVERY_BYTE);
  }),
];

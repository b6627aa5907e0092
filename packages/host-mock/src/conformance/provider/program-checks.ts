import { ensure, ensureSame } from "../assertions.ts";
import { type ProviderCheck, SIZE } from "./device.ts";

/** A string that any shell would change if it interpreted it. */
const AWKWARD = `it's "$HOME" * \\ ; é`;

export const programChecks: ProviderCheck[] = [
  {
    name: "passes a program its arguments, folder and environment unchanged",
    needs: ["shell"],
    async test(device) {
      const script = 'printf "%s\\n" "$1" "$SAMPLE"; pwd; exec cat';
      const command = ["sh", "-c", script, "sh", AWKWARD];
      const { reader } = await device.open({ ...SIZE, command, cwd: "/dev", env: { SAMPLE: AWKWARD } });
      ensureSame("the argument", await reader.line("the argument"), AWKWARD);
      ensureSame("the variable", await reader.line("the variable"), AWKWARD);
      ensureSame("the folder", await reader.line("the folder"), "/dev");
    },
  },
  {
    name: "runs a program without a terminal, with input closed and both outputs in one stream",
    needs: ["shell", "pipes"],
    async test(device) {
      const command = ["sh", "-c", "test -t 1 && echo terminal; cat; echo out; echo err >&2"];
      const { reader } = await device.open({ ...SIZE, command, pty: false });
      const lines = [await reader.line("the first line"), await reader.line("the second line")];
      ensureSame("the lines, in either order,", lines.sort(), ["err", "out"]);
      await reader.end();
    },
  },
  {
    name: "ends a running program on close",
    needs: ["shell"],
    async test(device, trial) {
      const running = await device.open({ ...SIZE, command: ["sh", "-c", "echo $$; exec sleep 300"] });
      const pid = await running.reader.line("the process id");
      ensure(/^\d+$/.test(pid), `the process id came as ${JSON.stringify(pid)}`);
      await running.close();
      await trial.until("the program to be gone", async () => {
        const script = `if kill -0 ${pid} 2>/dev/null; then echo alive; else echo gone; fi; exec cat`;
        const probe = await device.open({ ...SIZE, command: ["sh", "-c", script] });
        const answer = await probe.reader.line("the answer");
        await probe.close();
        return answer === "gone";
      });
    },
  },
];

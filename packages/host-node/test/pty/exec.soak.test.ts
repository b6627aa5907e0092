import { MAX_EXEC_OUTPUT_BYTES } from "@pstdio/contract";
import { expect, test } from "vitest";
import { scale } from "../../../../test/support/system.ts";
import { startBuiltHost } from "../support/built-host.ts";

test("a flood of output keeps its two ends, in bounded memory", async () => {
  const bytes = scale(20e6, 100e6);
  const { done } = startBuiltHost(`
    const { localTerminal } = await import("@pstdio/host-node");
    const terminal = localTerminal();
    let held = 0;
    const sample = () => {
      gc();
      held = Math.max(held, process.memoryUsage().arrayBuffers);
    };
    const sampling = setInterval(sample, 100);
    const { output, ...result } = await terminal.exec("echo first; yes | head -c ${bytes}; echo last");
    clearInterval(sampling);
    sample();
    console.log(JSON.stringify({ ...result, held, rest: output.replaceAll("y\\n", "") }));
    await terminal.dispose();`);
  const result = JSON.parse((await done).stdout);
  const rest = expect.stringMatching(`^first\n\n\\[${bytes + 11 - MAX_EXEC_OUTPUT_BYTES} bytes omitted]\n+last\n$`);
  expect(result).toMatchObject({ exitCode: 0, truncated: true, rest });
  expect(result.held).toBeGreaterThan(0);
  expect(result.held).toBeLessThan(50e6);
});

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

test.for([
  ["bytes of input", "Buffer.alloc(size, 97)", `Number((await terminal.exec("wc -c", { input })).output)`],
  ["text of input", `Buffer.alloc(size, 97).toString()`, `Number((await terminal.exec("wc -c", { input })).output)`],
  ["output through a slow onOutput", "undefined", "await follow(size)"],
])("%s: all arrives, in bounded memory", async ([name, makeInput, transfer]) => {
  const bytes = scale(20e6, 100e6);
  const { done } = startBuiltHost(`
    const { localTerminal } = await import("@pstdio/host-node");
    const terminal = localTerminal();
    async function follow(size) {
      let count = 0;
      const onOutput = (text) => new Promise(setImmediate).then(() => (count += text.length));
      await terminal.exec("yes | head -c " + size, { onOutput });
      return count;
    }
    function used() {
      gc();
      gc();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    }
    await terminal.exec("true");
    const runs = [];
    for (const size of [${bytes / 10}, ${bytes}]) {
      const input = ${makeInput};
      const before = used();
      let [grew, samplingMs] = [0, 0];
      const sampling = setInterval(() => {
        const began = performance.now();
        grew = Math.max(grew, used() - before);
        samplingMs += performance.now() - began;
      }, 100);
      const began = performance.now();
      const count = ${transfer};
      runs.push({ count, ms: Math.round(performance.now() - began - samplingMs), grew });
      clearInterval(sampling);
    }
    console.log(JSON.stringify(runs));
    await terminal.dispose();`);
  const { stdout } = await done;
  console.info(`${name}: ${stdout}`);
  const [tenth, whole] = JSON.parse(stdout);
  expect([tenth.count, whole.count]).toEqual([bytes / 10, bytes]);
  expect(whole.grew).toBeLessThan(10e6);
});

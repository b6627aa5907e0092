import { expect, test } from "vitest";
import { signalForeground } from "../../src/remote/process-group.ts";

test.for([
  ["has no /proc", ""],
  ["refuses the signal", "foreground:refused\n"],
])("a remote device that %s gives the reason that the local one gives", async ([, output]) => {
  const signalled = signalForeground(async () => output, { pid: 42, born: "" }, "SIGUSR1", false);
  await expect(signalled).rejects.toMatchObject({ code: "unavailable", reason: "unknown-job" });
});

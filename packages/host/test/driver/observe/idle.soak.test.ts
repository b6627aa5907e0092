import { createHost } from "@pstdio/host";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { scale } from "../../../../../test/support/system.ts";

const SESSIONS = scale(20, 900);

test("watching idle sessions is cheap, and a change in one is still heard", async () => {
  const host = createHost({
    provider: ptyProvider(),
    approver: async () => "once",
    limits: { liveSessions: SESSIONS },
  });
  onTestFinished(() => host.dispose());
  const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
  const [handles, states] = [[], []];
  for (let at = 0; at < SESSIONS; at++) {
    handles.push(await terminal.spawn("sh", { args: ["-c", "read line; sleep 1000"] }));
    handles[at].onStateChange(({ waiting }) => (states[at] = waiting));
  }
  await expect.poll(() => states.filter((waiting) => waiting === true).length).toBe(SESSIONS);

  if (process.env.SOAK) {
    // Within 100 s of falling idle, V8 compacts its heap a few times to give back what the starts used.
    await handles[0].waitFor({ quietMs: 120_000 }, { timeoutMs: 240_000 });
    const [cpu, began] = [process.cpuUsage(), performance.now()];
    await new Promise((resolve) => setTimeout(resolve, 60_000));
    const { user, system } = process.cpuUsage(cpu);
    const percent = (user + system) / 10 / (performance.now() - began);
    console.info(`Watching ${SESSIONS} idle sessions: ${percent.toFixed(2)}% of a core`);
    expect(percent).toBeLessThan(3);
  }
  await handles.at(-1).write("\n");
  await expect.poll(() => states.at(-1)).toBe(false);

  // Ending this many programs is part of the job, and on loaded cores it needs more time than a hook has.
  const disposedFrom = performance.now();
  await host.dispose();
  console.info(`Ending ${SESSIONS} sessions: ${Math.round(performance.now() - disposedFrom)} ms`);
});

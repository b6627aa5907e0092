import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { assembleHost } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { saveTrace, traceRecorder } from "./traces.ts";

export const inkAgent = fileURLToPath(new URL("../programs/ink-agent.mjs", import.meta.url));

/** Real terminals whose channels lack the named members. Without `"processes"`, a probe shows only the modes, as on macOS. */
export function ptyWithout(without) {
  const local = ptyProvider();
  async function open(...args) {
    const channel = await local.open(...args);
    async function probeModes() {
      const { hasUnreadInput, isCanonical, echoes, sendsSignals } = await channel.probe();
      return { hasUnreadInput, isCanonical, echoes, sendsSignals };
    }
    const probe = without.includes("processes") ? probeModes : channel.probe;
    return { ...channel, probe, ...Object.fromEntries(without.map((name) => [name, undefined])) };
  }
  return { ...local, open };
}

/**
 * Starts real programs in an empty home. `without` names what the host may not observe, `more` adds to the
 * environment, and the rest goes to `spawn`. With `RECORD=1`, the first program's events are saved as the trace that `trace` names.
 */
export function starter({ onTestFinished }, { without = [], provider, bashrc = "", trace, more, ...options } = {}) {
  const home = mkdtempSync(join(tmpdir(), "home-"));
  writeFileSync(join(home, ".bashrc"), `PS1='$ '\n${bashrc}\n`);
  writeFileSync(join(home, ".zshrc"), "PS1='%# '\n");
  const recorder = trace && process.env.RECORD ? traceRecorder() : undefined;
  const host = assembleHost(
    { provider: provider ?? ptyWithout(without), approver: async () => "once" },
    { screens: inlineScreens, recordTrace: recorder?.recordTrace },
  );
  onTestFinished(async () => {
    if (recorder) saveTrace(trace, recorder.traces[0]);
    await host.dispose();
    rmSync(home, { recursive: true });
  });
  const { terminal } = createTerminalClient(host.connect({ appId: "a", capabilities: ["terminal"] }).peer);
  return (program, ...args) =>
    terminal.spawn(program, { args, cwd: home, env: { HOME: home, ZDOTDIR: home, ...more }, ...options });
}

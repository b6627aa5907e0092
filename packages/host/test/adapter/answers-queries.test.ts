import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeOutput } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";

function terminalOn(provider) {
  const host = createHost({ provider, approver: async () => "once" });
  onTestFinished(() => host.dispose());
  return createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer).terminal;
}

async function* paneOutput(client) {
  for await (const line of createInterface(client.stdout)) {
    const escaped = /^%output %\d+ (.*)/.exec(line)?.[1];
    if (escaped)
      yield Buffer.from(escaped.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(Number(`0o${code}`))));
  }
}

/** Runs each program in the pane of a private tmux server, through its control mode. */
const tmuxProvider = (facts) => ({
  capabilities: ["terminal", "programs"],
  async open({ command }, output) {
    const folder = mkdtempSync(join(tmpdir(), "tmux-"));
    const server = ["-S", join(folder, "socket"), "-f", "/dev/null"];
    const client = spawn("tmux", [...server, "-C", "new-session", ...command]);
    const closed = once(client, "close");
    void pipeOutput(paneOutput(client), output).then(() => output.end());
    return {
      ...facts,
      write: async (bytes) =>
        void client.stdin.write(`send-keys -H ${Array.from(bytes, (byte) => byte.toString(16)).join(" ")}\n`),
      async close() {
        client.stdin.end("kill-server\n");
        await closed;
        rmSync(folder, { recursive: true });
      },
    };
  },
});

test.skipIf(spawnSync("tmux", ["-V"]).error).for([
  [{ answersQueries: true }, "replies: R."],
  [{}, "replies: RR."],
])("a program in tmux, whose channel says %j, reports %s", async ([facts, report]) => {
  const script = String.raw`stty -echo; read; printf '\e[6nasked\n'; read -r got; echo "replies: $(tr -cd R <<< "$got")."; read`;
  const session = await terminalOn(tmuxProvider(facts)).spawn("bash", { args: ["-c", script] });
  await session.write("\r");
  await session.waitFor({ text: "asked" });
  await session.write("\r");
  await session.waitFor({ text: /replies: R*\./ });
  expect((await session.getScreen()).lines).toContain(report);
});

test.for([
  [true, "key"],
  [false, "\x1b[1;1Rkey"],
])("a query that comes before the open has resolved follows answersQueries: %s", async ([answersQueries, input]) => {
  const device = createMockProvider();
  async function open(...args) {
    const channel = await device.open(...args);
    await device.channels[0].emit("\x1b[6n");
    await new Promise(setImmediate);
    return { ...channel, answersQueries };
  }
  const session = await terminalOn({ ...device, open }).spawn("prog");
  await session.getScreen();
  await session.write("key");
  expect(device.channels[0].input).toBe(input);
});

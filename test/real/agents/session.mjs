import { assembleHost } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { createNodeHost, ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { onTestFinished } from "vitest";
import { scriptedModel } from "./model.mjs";

/** What a terminal says in answer to a query, which a replay gets again without being told. */
const REPLY = /^\x1b(?:[\]P]|\[[?>]|\[[\d;]*(?:[Rtn]|\$y))/;

/** A model and a terminal for one test. `events` gets `[ms, "i" or "o", text]` for each input and output. */
export async function newSession({ isBlind = false, recordTrace } = {}) {
  const model = await scriptedModel();
  const local = ptyProvider();
  const events = [];
  const note = (kind, text) => events.push([performance.now(), kind, text]);
  async function open(...args) {
    const channel = await local.open(...args);
    function write(bytes) {
      if (!REPLY.test(Buffer.from(bytes))) note("i", String(Buffer.from(bytes)));
      return channel.write(bytes);
    }
    return { ...channel, write, ...(isBlind && { probe: undefined, foreground: undefined }) };
  }
  const options = { provider: { ...local, open }, approver: () => "once" };
  const host = recordTrace ? assembleHost(options, { screens: inlineScreens, recordTrace }) : createNodeHost(options);
  onTestFinished(() => host.dispose().then(model.close));
  const { terminal } = createTerminalClient(host.connect({ appId: "test", capabilities: ["terminal"] }).peer);
  return { model, terminal, events, record: (agent) => agent.onData((text) => void note("o", text)) };
}

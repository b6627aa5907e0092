import { createNodeHost, ptyProvider } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { onTestFinished } from "vitest";
import { scriptedModel } from "./model.mjs";

/** What a terminal says in answer to a query, which a replay gets again without being told. */
const REPLY = /^\x1b(?:[\]P]|\[[?>]|\[[\d;]*(?:[Rtn]|\$y))/;

/** A model and a terminal for one test. `events` gets `[ms, "i" or "o", text]` for each input and output. */
export async function newSession() {
  const model = await scriptedModel();
  const provider = ptyProvider();
  const events = [];
  const note = (kind, text) => events.push([performance.now(), kind, text]);
  async function open(...args) {
    const channel = await provider.open(...args);
    const write = channel.write.bind(channel);
    channel.write = (bytes, ...rest) => {
      if (!REPLY.test(Buffer.from(bytes))) note("i", String(Buffer.from(bytes)));
      return write(bytes, ...rest);
    };
    return channel;
  }
  const host = createNodeHost({ provider: { ...provider, open }, approver: () => "once" });
  onTestFinished(() => host.dispose().then(model.close));
  const { terminal } = createTerminalClient(host.connect({ appId: "test", capabilities: ["terminal"] }).peer);
  return { model, terminal, events, record: (agent) => agent.onData((text) => void note("o", text)) };
}

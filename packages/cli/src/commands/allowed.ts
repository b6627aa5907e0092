import { createNodeHost } from "@pstdio/host-node";
import type { Command } from "../command.ts";
import { logger } from "../logger.ts";
import { jsonOption, printJson, printTable } from "../print.ts";

export const allowedCommand: Command = {
  options: {
    revoke: { value: "word", help: "Make apps ask for this word again" },
    app: { value: "id", help: "Only this app's" },
    json: jsonOption,
  },

  async run({ values: { revoke, app }, switches, stateDir }) {
    await using host = createNodeHost({ stateDir, logger });
    const entries = host.allowed
      .list()
      .filter(({ appId, word }) => appId === (app ?? appId) && word === (revoke ?? word));
    if (revoke !== undefined) {
      if (entries.length === 0)
        throw new Error(`${JSON.stringify(revoke)} is not allowed, so there is nothing to take back`);
      for (const { appId, word } of entries) host.allowed.revoke(appId, word);
    } else if (switches.has("json")) await printJson(entries);
    else
      await printTable([["APP", "DEVICE", "WORD"], ...entries.map(({ appId, device, word }) => [appId, device, word])]);
  },
};

import { subcommand } from "../command.ts";
import { printJson, printTable } from "../print.ts";

export const allowedCommand = subcommand("allowed", 'List the "always" answers, or take one back')
  .option("--revoke <word>", "Make apps ask for this word again")
  .option("--app <id>", "Only this app's")
  .option("--json", "Print JSON")
  .action(async ({ revoke, app, json, stateDir }) => {
    const { guestsHost } = await import("../hosts.ts");
    await using host = guestsHost(stateDir);
    const entries = host.allowed
      .list()
      .filter(({ appId, word }) => appId === (app ?? appId) && word === (revoke ?? word));
    if (revoke !== undefined) {
      if (entries.length === 0)
        throw new Error(`${JSON.stringify(revoke)} is not allowed, so there is nothing to take back`);
      for (const { appId, word } of entries) host.allowed.revoke(appId, word);
    } else if (json) await printJson(entries);
    else
      await printTable([["APP", "DEVICE", "WORD"], ...entries.map(({ appId, device, word }) => [appId, device, word])]);
  });

import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished, test } from "vitest";
import { startAsCaller, withCallerSettings } from "../../src/keeper/caller-settings.ts";
import { localProvider } from "../../src/pty/provider.ts";

test.skipIf(process.platform !== "linux")(
  "settings that the keeper cannot take are refused with a reason",
  async () => {
    const terminal = localTerminal({ provider: localProvider({ allow: [] }, startAsCaller) });
    onTestFinished(() => terminal.dispose());
    const [[name, own]] = Object.entries(withCallerSettings({}));
    const env = { [name]: JSON.stringify({ ...JSON.parse(own), processors: "0" }) };
    await expect(terminal.spawn("cat", { env })).rejects.toMatchObject({
      code: "unavailable",
      reason: "keeper-settings",
    });
  },
);

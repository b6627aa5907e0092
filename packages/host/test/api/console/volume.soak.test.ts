import { createHash, randomBytes } from "node:crypto";
import { createConsoleClient } from "@pstdio/console-client";
import { createHost } from "@pstdio/host";
import { expect, test } from "vitest";
import { retainedBytes } from "../../../../../test/support/memory.ts";
import { scale } from "../../../../../test/support/system.ts";

const MIB = 2 ** 20;

test("random bytes cross a console unchanged in each direction, with flat memory", async () => {
  const total = scale(16, 64) * MIB;
  const [sentUp, gotUp, sentDown, gotDown] = [1, 2, 3, 4].map(() => createHash("sha256"));
  const random = (hash, length) => {
    const bytes = randomBytes(length);
    hash.update(bytes);
    return bytes;
  };
  let output;
  const open = async (_, given) => {
    output = given;
    return { write: async (bytes) => void gotUp.update(bytes), close: async () => {} };
  };
  await using host = createHost({ provider: { capabilities: ["terminal"], open } });
  const client = createConsoleClient(host.connect({ appId: "a", capabilities: ["system.console"] }).peer);
  const line = await client.console.open(await client.environment.get());

  const before = retainedBytes();
  let [received, growth] = [0, 0];
  const writing = (async () => {
    for (let at = 0; at < total; at += MIB) await line.write(random(sentUp, MIB));
  })();
  void (async () => {
    for (let at = 0; at < total; at += 65_536) await output.write(random(sentDown, 65_536));
    await writing;
    output.end();
  })();
  for await (const chunk of line) {
    gotDown.update(chunk);
    received += chunk.length;
    if (received % (total / 4) === 0) growth = Math.max(growth, retainedBytes() - before);
  }

  expect([received, gotUp.digest("hex"), gotDown.digest("hex")]).toEqual([
    total,
    sentUp.digest("hex"),
    sentDown.digest("hex"),
  ]);
  expect(growth).toBeLessThan(8 * MIB);
  if (process.env.SOAK) console.log(`Retained memory grew by at most ${(growth / MIB).toFixed(2)} MiB`);
});

import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { expect, test } from "vitest";
import { codeOf, mockSpawn } from "../../../../test/support/driving.ts";

test("input of several messages arrives whole and in order, with no reply inside it", async () => {
  const { handle, channel } = await mockSpawn();
  await channel.emit("\x1b[?2004h");
  const text = "é".repeat(3_000_000);
  const asked = handle.waitFor({ text: "asked" });
  // The program takes no more of the paste until the screen has seen its query.
  const stop = channel.onInput(() => {
    stop();
    return channel.emit("\x1b[5nasked").then(() => asked);
  });
  handle.paste(text);
  await handle.write("!");
  expect(channel.input === `\x1b[200~${text}\x1b[201~\x1b[0n!`).toBe(true);
  expect(await codeOf(handle.write(new Uint8Array(MAX_QUEUED_INPUT_BYTES + 1)))).toBe("invalid");
});

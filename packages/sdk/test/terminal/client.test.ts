import { expect, test } from "vitest";
import { mockTerminal } from "../../../../test/support/driving.ts";

test("arguments that are passed as Node's spawn takes them are refused, and nothing starts", async () => {
  const { mock, terminal } = mockTerminal();
  const refusal = { code: "invalid", message: expect.stringContaining("{ args: [...] }") };
  await expect(terminal.spawn("prog", ["-v"])).rejects.toMatchObject(refusal);
  await expect(terminal.spawnShell(["-l"])).rejects.toMatchObject(refusal);
  expect(mock.channels).toEqual([]);
});

import { test } from "@pstdio/host-node/vitest";
import { expect } from "vitest";

test("is typed", async ({ terminal }) => {
  const program = await terminal.spawn("bc");
  await program.key("enter");
  await expect(program).not.toShow(/error/, { fg: "red", timeoutMs: 100 });
  await expect(program).toExitWith("SIGINT");
  // @ts-expect-error: there is no such style.
  await expect(program).toShow("42", { blink: true });
});

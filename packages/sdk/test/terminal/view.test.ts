import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";

test("a view's write is withdrawn by its signal", async () => {
  await using mock = createMockHost();
  const { peer } = mock.connect({ appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: ["cat"] });
  const handle = await createTerminalClient(peer).terminal.spawn("cat");
  using view = handle.view({ reset() {}, write() {}, resize() {}, exit() {}, error() {} });

  await expect(view.write("withdrawn", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
  await view.write("kept");
  expect(mock.channels[0].input).toBe("kept");
});

import { describe, expect, test } from "vitest";
import { chromium } from "../../../../test/support/browser.ts";
import { useDashboard } from "../dashboard/page.ts";
import { startMcp } from "./client.ts";

const ROUNDS = `for round in 1 2; do
  echo "Round $round, then?"; select x in left right; do echo "chose $x at $(stty size)"; break; done
done; cat`;

describe.skipIf(!chromium)("an agent and a person", () => {
  const open = useDashboard();

  test("the agent answers a menu while the person watches, and then the person takes over", async () => {
    const { server, page, screen, row } = await open();
    await page.setViewportSize({ width: 1100, height: 400 });
    await row("Shell 1").waitFor();
    const { call } = await startMcp(server.stateDir, "--name", "editor", "--allow", "bash");
    const id = /^Session (\S+)/.exec(
      await call("spawn", { program: "bash", args: ["-c", ROUNDS], cols: 120, rows: 24 }),
    )[1];
    await row(/Needs you.*mcp-editor/).click();
    await expect.poll(screen.lines).toContain("Round 1, then?");
    await screen.root.locator(".pstdio-terminal").click();
    await page.setViewportSize({ width: 1000, height: 380 });
    await call("answer", { id, choice: "right" });
    await expect.poll(screen.lines).toContain("chose right at 24 120");

    await expect.poll(screen.lines).toContain("Round 2, then?");
    await page.keyboard.type("1\n");
    await call("wait", { id, text: "chose left" });
    const [, rows, cols] = /chose left at (\d+) (\d+)/.exec(await call("screen", { id }));
    expect([rows < 24, cols < 120]).toEqual([true, true]);
  });
});

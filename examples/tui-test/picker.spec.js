import { test } from "@pstdio/host-node/vitest";
import { screenToSvg } from "@pstdio/sdk/terminal";
import { expect } from "vitest";

const options = { args: ["picker.py"], cols: 30, rows: 8 };

test("the arrows move the selection", async ({ terminal }) => {
  const picker = await terminal.spawn("python3", options);
  await expect(picker).toShow("apple", { inverse: true });
  await picker.key("down");
  await expect(picker).toShow("banana", { inverse: true });
  await expect(picker).not.toShow("apple", { inverse: true });
});

test("a click selects a row, and Enter picks it", async ({ terminal }) => {
  const picker = await terminal.spawn("python3", options);
  await picker.click("cherry");
  await expect(picker).toShow("cherry", { inverse: true });

  await picker.settled();
  await expect(screenToSvg(await picker.getScreen({ styles: true }))).toMatchFileSnapshot("cherry.svg");

  await picker.key("enter");
  await expect(picker).toShow("picked cherry");
  await expect(picker).toExitWith(0);
});

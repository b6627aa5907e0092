import { screenToSvg } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { start } from "./start.js";

async function selectedRow(picker) {
  const { spans } = await picker.getScreen({ styles: true });
  return spans.flat().find((span) => span.inverse)?.text;
}

test("the arrows move the selection", async () => {
  const picker = await start("python3", "picker.py");
  await picker.key("down");
  await expect.poll(() => selectedRow(picker)).toBe("banana");
});

test("a click selects a row, and Enter picks it", async () => {
  const picker = await start("python3", "picker.py");
  await picker.click("cherry");
  await expect.poll(() => selectedRow(picker)).toBe("cherry");

  await picker.settled();
  await expect(screenToSvg(await picker.getScreen({ styles: true }))).toMatchFileSnapshot("cherry.svg");

  await picker.key("enter");
  await picker.waitFor({ output: "picked cherry" });
});

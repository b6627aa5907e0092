import { screenToSvg } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test } from "vitest";
import { chromium, launchBrowser } from "../../../../test/support/browser.ts";
import { mockSpawn } from "../../../../test/support/driving.ts";

async function screenOf(output) {
  const { handle, channel } = await mockSpawn({ cols: 60, rows: 3 });
  await channel.emit(output);
  return handle.getScreen({ styles: true });
}

describe("a styled screen", () => {
  const output = "\x1b[38;5;196ma\x1b[0;48;2;1;2;3mb\x1b[0;2;3;4mc\x1b[0;7md \x1b[m\r\n漢\x1b[92mx";

  test("has a span for each run of one style, and only the styles that are set", async () => {
    expect((await screenOf(output)).spans).toEqual([
      [
        { x: 0, text: "a", fg: 196 },
        { x: 1, text: "b", bg: "#010203" },
        { x: 2, text: "c", dim: true, italic: true, underline: true },
        { x: 3, text: "d ", inverse: true },
      ],
      [
        { x: 0, text: "漢" },
        { x: 2, text: "x", fg: 10 },
      ],
      [],
    ]);
  });

  test("gives the same picture however it was drawn", async () => {
    const svg = screenToSvg(await screenOf(output));
    expect(screenToSvg(await screenOf(`\x1b[41mother\x1b[m\x1b[2J\x1b[H${output}`))).toBe(svg);
    expect(svg).toContain('fill="#ff0000">a</text>');
    expect(svg).toContain('<rect x="27" y="0" width="18" height="18" fill="#d0d0d0"/>');
  });
});

test.skipIf(!chromium)("text in a picture stays text", async () => {
  const text = `</text><script>alert("x")</script> &amp; ]]>`;
  const screen = await screenOf(text);
  screen.spans[1] = [{ x: 0, text: "\0\ud800", fg: '"/><script/>' }];
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const elements = await (await browser.newPage()).evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return [...parsed.querySelectorAll("svg *")].map((element) => [element.tagName, element.textContent]);
    },
    screenToSvg(screen, { background: '"><script/>' }),
  );
  expect(elements).toEqual([
    ["rect", ""],
    ["text", text],
    ["text", "\ufffd\ufffd"],
  ]);
});

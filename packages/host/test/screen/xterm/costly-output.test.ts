import { MAX_CELL_CHARS, MAX_CONTROL_STRING_CHARS, MAX_LINK_ADDRESS_CHARS, MAX_SCREEN_LINKS } from "@pstdio/contract";
import { expect, test } from "vitest";
import { instantEmulator } from "../../../../../test/support/instant-emulator.ts";
import { watchingTerminal } from "../watching-terminal.ts";

function screenAfter(...pieces) {
  const screen = instantEmulator(20, 5);
  for (const piece of pieces) screen.write(Buffer.from(piece));
  return screen;
}

const link = (address, text) => `\x1b]8;;${address}\x07${text}\x1b]8;;\x07`;

test.each([..."@PXLMSTIZ"])("a huge count in CSI %s ends, and does what a large one does", (final) => {
  const before = "one\r\ntwo\r\nthree\r\nfour\x1b[2;2H\x1b[44m";
  const bounded = watchingTerminal(20, 5);
  const plain = watchingTerminal(20, 5, { isBounded: false });
  bounded.write(`${before}\x1b[999999999${final}`);
  plain.write(`${before}\x1b[500${final}`);
  expect(bounded.state()).toEqual(plain.state());
});

test("a character is repeated for one screenful at most", () => {
  const { lines, scrollback = [] } = screenAfter("x\x1b[999999999b").read(true);
  expect([...scrollback, ...lines].join("")).toBe("x".repeat(101));
});

test("a character with many marks is repeated less", () => {
  const marked = `e${"\u0301".repeat(9)}`;
  expect(screenAfter(`${marked}\x1b[999999999b`).read().lines[0]).toBe(marked.repeat(2));
});

test.each(["\x1b]2;", "\x1bP$q", "\x1b_"])("an endless string after %j is not kept, and text follows it", (start) => {
  const screen = screenAfter(start, ...Array(20).fill("x".repeat(MAX_CONTROL_STRING_CHARS)));
  expect(screen.snapshot().snapshot.length).toBeLessThan(1000);
  screen.write(Buffer.from("\x1b\\after\x1b]2;short\x07"));
  expect(screen.read().lines[0]).toBe("after");
  expect(screen.snapshot().snapshot).toContain("short");
});

test("a cell keeps a bounded number of combining marks", () => {
  const [line] = screenAfter(`e${"\u0301".repeat(100_000)}!`).read().lines;
  expect(line).toBe(`e${"\u0301".repeat(MAX_CELL_CHARS - 1)}!`);
});

test("a flood of links is forgotten, oldest first", () => {
  const view = watchingTerminal(20, 5);
  view.write(Array.from({ length: 5000 }, (_, n) => `\r${link(`https://example.com/${n}`, "x")}`).join(""));
  const kept = Array.from({ length: 5001 }, (_, n) => view.core._oscLinkService.getLinkData(n)).filter(Boolean);
  expect(kept).toHaveLength(MAX_SCREEN_LINKS);
  expect(view.state().normal[0]).toContain("https://example.com/4999");
});

test("a link over many lines is kept without tracking each", () => {
  const view = watchingTerminal(20, 5);
  view.write(link("https://example.com", "x\r\n".repeat(2000)));
  expect(view.core.buffer.markers).toEqual([]);
  expect(view.state().normal[0]).toContain("https://example.com");
});

test("a link with too long an address is text", () => {
  const screen = screenAfter(link("a".repeat(MAX_LINK_ADDRESS_CHARS + 1), "text"));
  expect(screen.read().lines[0]).toBe("text");
  expect(screen.snapshot().snapshot).not.toContain("aaaa");
});

test.each(["1J", "?1J"])("the screen goes on after CSI %s in the bottom right corner", (erase) => {
  expect(screenAfter(`old\x1b[5;20H\x1b[${erase}`, "\x1b[2Hnew").read().lines).toEqual(["", "new", "", "", ""]);
});

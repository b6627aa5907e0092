import type { Screen } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { columnsOf } from "@pstdio/terminal-rules/screen";
import { nameOf, patternOf } from "./conditions.ts";
import type { SessionLink } from "./session-link.ts";
import type { ClickOptions, TerminalHandle, WaitOptions } from "./terminal-handle.ts";

export function sessionMouse(
  session: SessionLink,
  waitOnScreen: (text: string | RegExp, options: WaitOptions) => Promise<Screen>,
): Pick<TerminalHandle, "click" | "scroll"> {
  async function placeOf(text: string | RegExp, options: WaitOptions): Promise<{ x: number; y: number }> {
    // Let earlier input take effect first, since it may move the text.
    await session.ask("terminal.settled", {}, options.signal);
    const { lines } = await waitOnScreen(text, options);
    const whole = lines.join("\n");
    const places = Array.from(whole.matchAll(patternOf(text) as RegExp), ({ index }) => {
      const before = whole.slice(0, index).split("\n");
      return { x: columnsOf(before.at(-1) ?? ""), y: before.length - 1 };
    });
    if (places.length === 1) return places[0] as { x: number; y: number };
    const listed = places.slice(0, 5).map(({ x, y }) => `(${x}, ${y})`);
    const problem = `${nameOf(text)} is ambiguous: it is on the screen ${places.length} times, at ${listed.join(", ")}`;
    throw new RpcError("invalid", `${problem}. Click a longer text or a cell`);
  }

  async function click(
    target: Parameters<TerminalHandle["click"]>[0],
    { button, count, ...options }: ClickOptions = {},
  ): Promise<void> {
    const { x, y } = target && patternOf(target) ? await placeOf(target as string | RegExp, options) : Object(target);
    if (x === undefined || y === undefined)
      throw new RpcError("invalid", "target must be { x, y }, a text that is not empty, or a RegExp");
    await session.send("terminal.mouse", { x, y, button, count }, options.signal);
  }

  async function scroll(lines: number, { x, y, signal }: Parameters<TerminalHandle["scroll"]>[1] = {}): Promise<void> {
    if (typeof lines !== "number") throw new RpcError("invalid", `lines must be a number, got ${lines}`);
    await session.send("terminal.mouse", { x, y, lines }, signal);
  }

  return { click: (...args) => ignorable(click(...args)), scroll: (...args) => ignorable(scroll(...args)) };
}

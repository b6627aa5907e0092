import { columnsOf } from "@pstdio/contract/internal/screen";
import { RpcError } from "@pstdio/rpc";
import { ignorable } from "@pstdio/rpc/internal/async";
import { patternOf } from "./conditions.ts";
import type { InputOptions } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import type { SessionWaiting, WaitOptions } from "./waiting.ts";

export interface ClickOptions extends WaitOptions {
  /** The default is `"left"`. */
  button?: "left" | "middle" | "right";
  /** 2 for a double click. */
  count?: number;
}

/** The mouse, for a program that has asked for it. For any other these are `unavailable`. Cells count from 0. */
export interface SessionMouse {
  /** Clicks a cell, or waits for a text and clicks its first cell. Await a click on a text before you send more input. */
  click(target: { x: number; y: number } | string | RegExp, options?: ClickOptions): Promise<void>;
  /** Turns the wheel down by `lines`, or up if that is negative, over a cell that is by default the screen's middle. */
  scroll(lines: number, options?: InputOptions & { x?: number; y?: number }): Promise<void>;
}

export function sessionMouse(session: SessionLink, waitFor: SessionWaiting["waitFor"]): SessionMouse {
  async function placeOf(text: string | RegExp, options: WaitOptions): Promise<{ x: number; y: number }> {
    // The text must be where earlier input has left it.
    await session.watch("terminal.settled", {}, options.signal);
    const { lines } = await waitFor({ text }, options);
    const whole = lines.join("\n");
    const before = whole.slice(0, Math.max(0, whole.search(patternOf(text) as RegExp))).split("\n");
    return { x: columnsOf(before.at(-1) ?? ""), y: before.length - 1 };
  }

  async function click(
    target: Parameters<SessionMouse["click"]>[0],
    { button, count, ...options }: ClickOptions = {},
  ): Promise<void> {
    const { x, y } = target && patternOf(target) ? await placeOf(target as string | RegExp, options) : Object(target);
    if (x === undefined || y === undefined)
      throw new RpcError("invalid", "target must be { x, y }, a text that is not empty, or a RegExp");
    await session.call("terminal.mouse", { x, y, button, count }, options.signal);
  }

  async function scroll(lines: number, { x, y, signal }: Parameters<SessionMouse["scroll"]>[1] = {}): Promise<void> {
    if (typeof lines !== "number") throw new RpcError("invalid", `lines must be a number, got ${lines}`);
    await session.call("terminal.mouse", { x, y, lines }, signal);
  }

  return { click: (...args) => ignorable(click(...args)), scroll: (...args) => ignorable(scroll(...args)) };
}

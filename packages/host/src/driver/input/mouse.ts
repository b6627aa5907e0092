import type { ParamsOf } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { ScreenModes } from "../../screen/summary.ts";

export type MouseAction = Omit<ParamsOf<"terminal.mouse">, "id">;

const BUTTONS = { left: 0, middle: 1, right: 2, wheelUp: 64, wheelDown: 65 };
/** The oldest encoding adds `offset` to each number to make one byte, and has one code for releasing any button. */
const OLD = { offset: 32, release: 3, lastCell: 222 };
/**
 * The size of a cell, for a program that wants positions in pixels. The host's screen has none, so any size will do.
 */
const CELL_PIXELS = { x: 10, y: 20 };

/**
 * Encodes a click or a scroll as reports, each to be sent by itself. It throws if the program's mode cannot express it.
 */
export function mouseReports(action: MouseAction, { mouse, cols, rows }: ScreenModes): Uint8Array[] {
  const { x = cols >> 1, y = rows >> 1, button = "left", count = 1, lines } = action;
  if (mouse.tracking === "none" || (mouse.tracking === "x10" && lines !== undefined)) {
    const lack = mouse.tracking === "none" ? "the mouse" : "the mouse's wheel";
    throw new RpcError("unavailable", `The program has not asked for ${lack}: use keys`, undefined, "no-mouse");
  }
  if (x >= cols || y >= rows) {
    throw new RpcError(
      "invalid",
      `(${x}, ${y}) is outside the screen, whose cells run from (0, 0) to (${cols - 1}, ${rows - 1})`,
    );
  }
  if (mouse.encoding === "DEFAULT" && Math.max(x, y) > OLD.lastCell) {
    throw new RpcError("invalid", `The program's mouse mode reaches only as far as column and row ${OLD.lastCell}`);
  }

  function report(code: number, isRelease = false): Uint8Array {
    if (mouse.encoding === "DEFAULT") {
      const numbers = [isRelease ? OLD.release : code, x + 1, y + 1].map((number) => number + OLD.offset);
      return Uint8Array.of(...inputBytes("\x1b[M"), ...numbers);
    }
    const place =
      mouse.encoding === "SGR" ? `${x + 1};${y + 1}` : `${(x + 0.5) * CELL_PIXELS.x};${(y + 0.5) * CELL_PIXELS.y}`;
    return inputBytes(`\x1b[<${code};${place}${isRelease ? "m" : "M"}`);
  }

  if (lines !== undefined) return Array(Math.abs(lines)).fill(report(BUTTONS[lines < 0 ? "wheelUp" : "wheelDown"]));
  const press = report(BUTTONS[button]);
  const click = mouse.tracking === "x10" ? [press] : [press, report(BUTTONS[button], true)];
  return Array(count).fill(click).flat();
}

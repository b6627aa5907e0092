import type { Screen, TerminalApi } from "@pstdio/sdk/terminal";

/** As much as the host's own screen keeps. */
const SCROLLBACK_LINES = 1000;

/** How a session ended. One that has no program has no handle, so its screen is drawn from a view. */
export async function endingOf(
  terminal: TerminalApi,
  id: string,
  { scrollback = false } = {},
): Promise<{ screen: Screen; exitCode: number | null }> {
  const [headless, unicode] = await Promise.all([import("@xterm/headless"), import("@xterm/addon-unicode11")]);
  const xterm = new headless.default.Terminal({
    allowProposedApi: true,
    scrollback: SCROLLBACK_LINES,
    logLevel: "off",
  });
  xterm.loadAddon(new unicode.default.Unicode11Addon());
  xterm.unicode.activeVersion = "11";

  const exitCode = await new Promise<number | null>((exit, error) => {
    terminal.viewSession(id, {
      reset({ cols, rows }) {
        xterm.reset();
        xterm.resize(cols, rows);
      },
      write: (text) => new Promise<void>((drawn) => xterm.write(text, drawn)),
      resize: (cols, rows) => xterm.resize(cols, rows),
      // The exit does not wait for the last text to be drawn.
      exit: (code) => xterm.write("", () => exit(code)),
      error,
    });
  });

  const { cols, rows } = xterm;
  const buffer = xterm.buffer.active;
  const linesFrom = (first: number, length: number): string[] =>
    Array.from(
      { length },
      (_, y) =>
        buffer
          .getLine(first + y)
          ?.translateToString()
          .trimEnd() ?? "",
    );
  const screen: Screen = {
    lines: linesFrom(buffer.baseY, rows),
    cursor: { x: Math.min(buffer.cursorX, cols - 1), y: buffer.cursorY },
    cols,
    rows,
    ...(scrollback && { scrollback: linesFrom(0, buffer.baseY) }),
  };
  return { screen, exitCode };
}

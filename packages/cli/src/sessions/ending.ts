import { inputBytes } from "@pstdio/contract/internal";
import { inlineScreens } from "@pstdio/host/internal";
import type { Screen, TerminalApi } from "@pstdio/sdk/terminal";

/** How a session ended. One that has no program has no handle, so its screen is drawn from a view. */
export async function endingOf(
  terminal: TerminalApi,
  id: string,
  { scrollback = false } = {},
): Promise<{ screen: Screen; exitCode: number | null }> {
  let screen = inlineScreens.open(80, 24);
  const exitCode = await new Promise<number | null>((exit, error) => {
    terminal.viewSession(id, {
      reset({ cols, rows }) {
        screen = inlineScreens.open(cols, rows);
      },
      write: (text) => screen("write", inputBytes(text)),
      resize: (cols, rows) => screen("resize", cols, rows),
      exit,
      error,
    });
  });
  return { screen: await screen("read", scrollback), exitCode };
}

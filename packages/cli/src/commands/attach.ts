import { constants } from "node:os";
import { MAX_COLS, MAX_ROWS } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import type { SessionView, TerminalApi } from "@pstdio/sdk/terminal";
import { Display } from "../attach/display.ts";
import { CommandError, sessionCommand, UsageError } from "../command.ts";
import { print } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

/** Ctrl-], as in telnet. */
const LEAVE_KEY = 0x1d;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export const attachCommand = sessionCommand("attach", "Put this terminal on a session; Ctrl-] leaves it").action(
  async (id, options) => {
    if (!process.stdin.isTTY || !process.stdout.isTTY)
      throw new UsageError('attach needs a terminal; in a script, use "screen" and "send"');
    await withTerminal(options, async (terminal) => {
      const handle = await findRunning(terminal, id);
      await print(`[${await attach(terminal, handle.id)}]\n`);
    });
  },
);

/** A terminal that was never given a size reports 0. */
function ownSize(): [number, number] {
  return [Math.min(process.stdout.columns || 80, MAX_COLS), Math.min(process.stdout.rows || 24, MAX_ROWS)];
}

/** Resolves how it ended, once the terminal is as it was. */
async function attach(terminal: TerminalApi, id: string): Promise<string> {
  const display = new Display();
  let view: SessionView | undefined;
  // Resize first, so that the snapshot is drawn at this terminal's size. A size that a view asks for lasts only as long
  // as the view, so this one holds it until the real one has asked too.
  const sizing = terminal.viewSession(id, { reset() {}, write() {}, resize() {}, exit() {}, error() {} });
  await sizing.resize(...ownSize());
  try {
    return await new Promise<string>((end, fail) => {
      // These listeners are never removed, so that a second signal cannot interrupt the restoring of the terminal.
      for (const signal of SIGNALS) {
        process.on(signal, () =>
          fail(new CommandError(128 + constants.signals[signal], `left session ${id} on ${signal}`)),
        );
      }
      process.stdin.on("error", fail).on("end", () => end(`left session ${id}`));
      process.stdin.setRawMode(true);

      let sessionSize: number[] = ownSize();
      let isFirstScreen = true;
      const shown = terminal.viewSession(id, {
        reset({ cols, rows }) {
          if (isFirstScreen) fit();
          isFirstScreen = false;
          sessionSize = [cols, rows];
          return print(display.clear(...ownSize())).catch(fail);
        },
        write: (text) => print(display.draw(text)).catch(fail),
        resize: (...size) => (sessionSize = size),
        exit: (code, signal) =>
          end(
            code === null
              ? `the program was killed${signal ? ` by ${signal}` : ""}`
              : `the program exited with code ${code}`,
          ),
        error: fail,
      });
      view = shown;

      // The view reports an exit itself, after the last output.
      const failed = (error: unknown): unknown => isRpcError(error, "closed") || fail(error);
      const fit = (): void => void shown.resize(...ownSize()).then(sizing.dispose, failed);
      process.stdout.on("resize", fit);
      process.stdin.on("data", (typed: Buffer) => {
        const leaveAt = typed.indexOf(LEAVE_KEY);
        const input = leaveAt === -1 ? typed : typed.subarray(0, leaveAt);
        if (input.length > 0) {
          // If another viewer has resized the session, typing here takes the size back.
          if (String(sessionSize) !== String(ownSize())) fit();
          shown.write(input).catch(failed);
        }
        // Leave after a turn of the event loop, so that what was typed before the key is on its way.
        if (leaveAt !== -1) setImmediate(end, `left session ${id}`);
      });
    });
  } finally {
    sizing.dispose();
    view?.dispose();
    // After a hangup there is no terminal to restore.
    await print(display.restore(ownSize()[0])).catch(() => {});
    process.stdin.setRawMode(false).destroy();
  }
}

import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import type { SessionView, SessionViewer } from "@pstdio/sdk/terminal";
import { isFocusReport, windowsPtyOf } from "@pstdio/terminal-rules/screen";
import type { Size } from "../session/request.ts";
import { dropRows } from "./buffer-rows.ts";
import { describeExit, sentence } from "./notice.ts";
import type { TerminalViewSettings } from "./options.ts";
import type { ShownSession, Surface } from "./surface.ts";
import { mouseBytes, onUserInput } from "./user-input.ts";

/** The part of a `spawn` handle that a view needs. */
export interface SharedSession {
  readonly id: string;
  view(viewer: SessionViewer): SessionView;
  kill?(): Promise<unknown>;
}

/**
 * Cancels a half-received sequence, resets what xterm's full reset would leave (a hidden cursor and changed colours),
 * and then does the full reset.
 */
const RESET = "\x18\x1b[!p\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07\x1bc";

const RECONNECTING = "The connection was lost, so keys are not being sent. Reconnecting…";

/** A mouse report has all of these bits set in its button when the pointer moves with nothing pressed. */
const HOVER = 0b100011;
const OLD_MOUSE_OFFSET = 32;

/** Whether `text` only says where the focus or the pointer is, which is no reason to resize a session. */
function isPassive(text: string): boolean {
  if (text.startsWith("\x1b[<")) return (Number.parseInt(text.slice(3), 10) & HOVER) === HOVER;
  if (text.startsWith("\x1b[M")) return ((text.charCodeAt(3) - OLD_MOUSE_OFFSET) & HOVER) === HOVER;
  return isFocusReport(text);
}

function isMouseReport(text: string): boolean {
  return text.startsWith("\x1b[<") || text.startsWith("\x1b[M");
}

function isSameSize(a: Size | undefined, b: Size | undefined): boolean {
  return a?.cols === b?.cols && a?.rows === b?.rows;
}

/**
 * Shows a session that other views may be showing too, at the session's size. `notice` is shown until
 * the user types.
 */
export function showSharedSession(
  surface: Surface,
  session: SharedSession,
  settings: () => TerminalViewSettings,
  notice = "",
): ShownSession {
  const { xterm } = surface;
  let phase: "opening" | "live" | "lost" | "ended" | "released" = "opening";
  let sessionSize: Size | undefined;
  let ownSize = surface.measure();
  /** Whether to ask for the view's own size, as soon as the session is live and the container has been measured. */
  let wantsOwnSize = false;
  /** Whether a resize is under way, so that each key typed meanwhile does not repeat it. */
  let isAsking = false;
  /** The size that this view last asked for. */
  let askedSize: Size | undefined;
  let isRefusalShown = false;
  let hasTyped = false;
  /** Whether the host has said that this guest may only watch. */
  let mayOnlyWatch = false;
  const isWatching = (): boolean => settings().watch === true && !hasTyped;

  /** Runs `action` once xterm has parsed the text so far, so that a size or a notice cannot overtake that text. */
  function afterText(action: () => void): void {
    xterm.write("", () => phase !== "released" && action());
  }

  /** Calls the app later, so that a callback that throws or disposes of the view cannot interrupt xterm's parser. */
  function notify(call: (settings: TerminalViewSettings) => void): void {
    queueMicrotask(() => phase !== "released" && call(settings()));
  }

  function showError(error: unknown): void {
    const message = messageOf(error);
    surface.show("error", sentence(error));
    notify(({ onError }) => onError?.({ message }));
  }

  function showRefusal(error: unknown): void {
    // An exit or a lost connection is reported through the viewer instead.
    if (phase !== "live" || mayOnlyWatch || isRpcError(error, "closed")) return;
    isRefusalShown = true;
    showError(error);
  }

  function askForOwnSize(): void {
    if (!wantsOwnSize || phase !== "live" || !ownSize) return;
    wantsOwnSize = false;
    if (settings().readOnly || mayOnlyWatch || isWatching()) return;
    isAsking = true;
    askedSize = ownSize;
    view.resize(ownSize.cols, ownSize.rows).catch((error) => {
      isAsking = false;
      showRefusal(error);
    });
  }

  function takeSize(size: Size): void {
    sessionSize = size;
    isAsking = false;
    afterText(() => xterm.resize(size.cols, size.rows));
  }

  function send(text: string, data: string | Uint8Array = text): void {
    // Drop keys while the connection is lost, as the notice says. They would be a surprise if they came much later.
    if (phase !== "opening" && phase !== "live") return;
    if (mayOnlyWatch) return;
    if (isWatching() && (isMouseReport(text) || isFocusReport(text))) return;
    if (!isPassive(text)) {
      hasTyped = true;
      if (isRefusalShown || (notice && phase === "live")) surface.show("open", "");
      if (phase === "live") notice = "";
      isRefusalShown = false;
      if (ownSize && !isAsking && !isSameSize(ownSize, sessionSize)) wantsOwnSize = true;
      askForOwnSize();
    }
    view.write(data).catch(showRefusal);
  }

  function end(show: () => void): void {
    if (phase === "released") return;
    phase = "ended";
    afterText(show);
  }

  surface.show("opening", "");
  const view = session.view({
    reset({ cols, rows, isAlone, isLive, isReadOnly = false, windowsBuild }) {
      if (phase === "released") return;
      mayOnlyWatch = isReadOnly;
      xterm.options.disableStdin = isReadOnly || settings().readOnly === true;
      xterm.options.windowsPty = windowsPtyOf(windowsBuild);
      if (!sessionSize) {
        wantsOwnSize ||= isAlone;
        notify(({ onSessionOpen }) => onSessionOpen?.(session.id));
      }
      // A lost connection counts as leaving, so the host has given up the size that this view chose.
      if (phase === "lost" && askedSize && isSameSize(askedSize, sessionSize)) wantsOwnSize = true;
      phase = isLive ? "live" : "ended";
      xterm.write(RESET);
      takeSize({ cols, rows });
      if (isLive) afterText(() => surface.show("open", notice));
      askForOwnSize();
    },
    // The promise is the acknowledgement, so the program runs no faster than xterm parses.
    write: (text) => surface.write(text),
    resize: (cols, rows) => takeSize({ cols, rows }),
    mark: (mark) => surface.commands.note(mark),
    commands: (earlier) => surface.commands.restore(earlier),
    top: ({ keptRows, readOlder }) =>
      afterText(() => {
        const { top } = surface;
        const count = xterm.options.scrollback as number;
        const cleared = keptRows === undefined ? 0 : xterm.buffer.normal.length - keptRows;
        if (cleared >= 0 && keptRows !== undefined) top.beginAt(cleared);
        dropRows(xterm, cleared);
        if (!readOlder) return;
        top.isWhole = false;
        if (xterm.buffer.normal.baseY >= count) return;
        const { changes } = top;
        const isWanted = (): boolean => phase !== "released" && top.changes === changes;
        // If they cannot be had, the view goes on without them, and Find says that they are missing.
        Promise.all([import("./late-parts.ts"), readOlder(count)])
          .then(([{ addOlderLines }, older]) => addOlderLines(surface, older, isWanted))
          .catch(() => {});
      }),
    lost() {
      if (phase !== "opening" && phase !== "live") return;
      phase = "lost";
      afterText(() => surface.show("open", RECONNECTING, { isReconnecting: true }));
    },
    exit: (code, signal) =>
      end(() => {
        const exit = { code, signal };
        surface.show("exited", describeExit(exit));
        notify(({ onSessionExit }) => onSessionExit?.(exit));
      }),
    error: (error) => end(() => showError(error)),
  });

  surface.scrollToFit((size) => {
    // The first measurement is no change of size, even if the container was hidden until now.
    if (ownSize && !isSameSize(size, ownSize)) wantsOwnSize = true;
    ownSize = size;
    askForOwnSize();
  });
  // On the alternate screen xterm turns the wheel into arrow keys, which would count as typing.
  xterm.attachCustomWheelEventHandler(() => !isWatching());
  xterm.onTitleChange((title) => notify(({ onTitleChange }) => onTitleChange?.(title)));
  onUserInput(xterm, (text) => send(surface.withHeldCtrl(text)));
  xterm.onBinary((text) => send(text, mouseBytes(text)));
  // A path that was pasted while the connection is lost would be dropped, as keys are.
  surface.fileTarget = () => (phase === "live" || phase === "opening" ? view : null);

  return {
    async kill() {
      if (!session.kill)
        throw new TypeError("kill needs a session that has kill, such as a handle from terminal.spawn");
      await session.kill();
    },
    clear() {
      // The host may refuse, as for a session that has ended. This view is clear either way.
      if (!mayOnlyWatch && !settings().readOnly) view.clear().catch(() => {});
    },
    release() {
      phase = "released";
      view.dispose();
    },
  };
}

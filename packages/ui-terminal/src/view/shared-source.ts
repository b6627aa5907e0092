import { windowsPtyOf } from "@pstdio/contract/internal/screen";
import { isRpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { SessionView, SessionViewer } from "@pstdio/sdk/terminal";
import type { Size } from "../session/request.ts";
import { describeExit, sentence } from "./notice.ts";
import type { TerminalViewSettings } from "./options.ts";
import type { Surface } from "./surface.ts";
import { isFocusReport, mouseBytes, onUserInput } from "./user-input.ts";

/** A `spawn` session, as much of it as a view needs. */
export interface SharedSession {
  readonly id: string;
  view(viewer: SessionViewer): SessionView;
}

/** Cancels a half-received sequence, undoes what xterm's full reset leaves (a hidden cursor, colours), then resets. */
const RESET = "\x18\x1b[!p\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07\x1bc";

const RECONNECTING = "The connection was lost, so keys are not being sent. Reconnecting…";

/** The bits of a mouse report's button that mean a move with nothing pressed. */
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

/** Shows a session that others may be showing too, at the session's size, and returns the way to let go of it. */
export function showSharedSession(
  surface: Surface,
  session: SharedSession,
  settings: () => TerminalViewSettings,
): () => void {
  const { xterm } = surface;
  let phase: "opening" | "live" | "lost" | "ended" | "released" = "opening";
  let sessionSize: Size | undefined;
  let ownSize = surface.measure();
  /** A wish for the view's own size, kept until there is a live session and a container to measure. */
  let wantsOwnSize = false;
  /** Whether a request is under way, so that each key typed meanwhile does not repeat it. */
  let isAsking = false;
  let isRefusalShown = false;
  let hasTyped = false;
  const isWatching = (): boolean => settings().watch === true && !hasTyped;

  /** xterm parses later, and a size or a notice must not overtake the text before it. */
  function afterText(action: () => void): void {
    xterm.write("", () => phase !== "released" && action());
  }

  /** Deferred, so that a callback that throws or disposes the view cannot interrupt xterm's parser. */
  function notify(call: (settings: TerminalViewSettings) => void): void {
    queueMicrotask(() => phase !== "released" && call(settings()));
  }

  function showError(error: unknown): void {
    const message = messageOf(error);
    surface.show("error", sentence(message));
    notify(({ onError }) => onError?.({ message }));
  }

  function showRefusal(error: unknown): void {
    // The stream itself tells of an exit or a lost connection.
    if (phase !== "live" || isRpcError(error, "closed")) return;
    isRefusalShown = true;
    showError(error);
  }

  function askForOwnSize(): void {
    if (!wantsOwnSize || phase !== "live" || !ownSize) return;
    wantsOwnSize = false;
    if (settings().readOnly || isWatching()) return;
    isAsking = true;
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
    // The notice says so while the connection is lost, and a key that arrived much later would be a surprise.
    if (phase !== "opening" && phase !== "live") return;
    if (isWatching() && (isMouseReport(text) || isFocusReport(text))) return;
    if (!isPassive(text)) {
      hasTyped = true;
      if (isRefusalShown) surface.show("open", "");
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
    reset({ cols, rows, isAlone, isLive, windowsBuild }) {
      if (phase === "released") return;
      xterm.options.windowsPty = windowsPtyOf(windowsBuild);
      if (!sessionSize) {
        wantsOwnSize ||= isAlone;
        notify(({ onSessionOpen }) => onSessionOpen?.(session.id));
      }
      phase = isLive ? "live" : "ended";
      xterm.write(RESET);
      takeSize({ cols, rows });
      if (isLive) afterText(() => surface.show("open", ""));
      askForOwnSize();
    },
    // The promise is the acknowledgement, so the program runs no faster than xterm parses.
    write: (text) => surface.write(text),
    resize: (cols, rows) => takeSize({ cols, rows }),
    mark: (mark) => surface.commands.note(mark),
    commands: (earlier) => surface.commands.restore(earlier),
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
    // The first measurement is part of mounting, however late the container is shown.
    if (ownSize && !isSameSize(size, ownSize)) wantsOwnSize = true;
    ownSize = size;
    askForOwnSize();
  });
  // On the alternate screen xterm turns the wheel into arrow keys, which would count as typing.
  xterm.attachCustomWheelEventHandler(() => !isWatching());
  xterm.onTitleChange((title) => notify(({ onTitleChange }) => onTitleChange?.(title)));
  onUserInput(xterm, (text) => send(surface.withHeldCtrl(text)));
  xterm.onBinary((text) => send(text, mouseBytes(text)));

  return () => {
    phase = "released";
    view.dispose();
  };
}

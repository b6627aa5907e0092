import type { BridgeSession, TerminalSessionBridge } from "@pstdio/sdk/extensions";
import { windowsPtyOf } from "@pstdio/terminal-rules/screen";
import { Connection, OPENING, type TerminalSessionState } from "../session/connection.ts";
import type { TerminalRequest } from "../session/request.ts";
import { noticeFor } from "./notice.ts";
import type { TerminalViewSettings } from "./options.ts";
import type { ShownSession, Surface } from "./surface.ts";
import { mouseBytes, onUserInput } from "./user-input.ts";

/** Shows a new session of `bridge` at the container's size. */
export function showBridgeSession(
  surface: Surface,
  bridge: TerminalSessionBridge,
  request: TerminalRequest | undefined,
  settings: () => TerminalViewSettings,
): ShownSession {
  const { xterm } = surface;
  // Decode here, because xterm's own decoder drops some characters that are split between chunks.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let shown = OPENING;
  let released = false;

  function suitDevice({ windowsBuild, answersQueries }: BridgeSession): void {
    xterm.options.windowsPty = windowsPtyOf(windowsBuild);
    if (!answersQueries) return;
    surface.keyModes.reply = undefined;
    keysAndReplies.dispose();
    onUserInput(xterm, send);
  }

  function show(state: TerminalSessionState): void {
    if (released) return;
    const previous = shown;
    shown = state;
    if (state.session && !previous.session) suitDevice(state.session);
    surface.show(state.status, noticeFor(state));
    // Call the app later, so that a callback that throws or disposes of the view cannot interrupt the set-up.
    queueMicrotask(() => {
      if (released) return;
      if (state.session && !previous.session) settings().onSessionOpen?.(state.session.id);
      if (state.error && state.error !== previous.error) settings().onError?.(state.error);
      if (state.exit) settings().onSessionExit?.(state.exit);
    });
  }

  surface.show("opening", "");
  surface.followContainer();
  const onTitle = (title: string): void => settings().onTitleChange?.(title);
  const connection = new Connection(
    bridge,
    { ...request, cols: xterm.cols, rows: xterm.rows },
    {
      onTitle,
      onMark: (mark) => surface.commands.note(mark),
      // The promise is the acknowledgement, so the program runs no faster than xterm parses.
      onData: (chunk) => surface.write(decoder.decode(chunk, { stream: true })),
      onState(state) {
        if (state.exit) void surface.write(decoder.decode()).then(() => show(state));
        else show(state);
      },
    },
  );

  xterm.onTitleChange(onTitle);
  xterm.onKey(() => connection.dismissError());
  // The host keeps no screen for this session, so the view answers the program's queries unless the device does.
  surface.keyModes.reply = (text) => xterm.input(text, false);
  const send = (text: string): void => connection.write(surface.withHeldCtrl(text));
  const keysAndReplies = xterm.onData(send);
  xterm.onBinary((text) => connection.write(mouseBytes(text)));
  xterm.onResize(({ cols, rows }) => connection.resize(cols, rows));
  surface.fileTarget = () => shown.session;

  return {
    kill: () => connection.kill(),
    release() {
      released = true;
      connection.release(settings().killOnUnmount ?? true);
    },
  };
}

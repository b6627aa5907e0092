import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ignorable } from "@pstdio/rpc/internal/async";
import { INPUT_PIECE_LENGTH, inputBytes, pieces } from "@pstdio/rpc/internal/bytes";
import type { SessionLink } from "./session-link.ts";

/**
 * A handle's input. Calls take effect in the order made, awaited or not, and an ignored one never causes an unhandled
 * rejection. Each resolves once its bytes are written, and rejects with `closed` after the exit.
 */
export interface SessionInput {
  /** Raw bytes or text, with no help. */
  write(data: string | Uint8Array): Promise<void>;
  /**
   * Pastes text once the program is ready for it, with CRLF and CR as LF. It resolves `true` if the program had asked
   * for bracketed paste, so that several lines arrive as one message, and `false` if the text went bare.
   */
  paste(text: string): Promise<boolean>;
  /**
   * Presses one key, as a read of its own: `enter`, `tab`, `shift+tab`, `escape`, `space`, `backspace`, `delete`,
   * `insert`, `up`, `down`, `left`, `right`, `home`, `end`, `pageup`, `pagedown`, `f1` to `f12`, `ctrl+<letter>`,
   * `alt+<key>` or a single character. `ctrl+c` goes at once, and the input waiting ahead of it rejects with `aborted`.
   */
  key(name: string): Promise<void>;
  /** Does nothing after the exit. */
  resize(cols: number, rows: number): Promise<void>;
}

/** Sends all but the end of large input ahead, in this same turn, so that nothing can come between the pieces. */
export function stage(
  session: SessionLink,
  input: string | Uint8Array,
): { data: string | Uint8Array; staged?: number } {
  if (typeof input === "string" && input.length <= INPUT_PIECE_LENGTH) return { data: input };
  const bytes = inputBytes(input);
  const ahead = [...pieces(bytes, INPUT_PIECE_LENGTH)];
  const data = ahead.pop() as Uint8Array;
  if (ahead.length === 0) return { data };
  if (bytes.length > MAX_QUEUED_INPUT_BYTES) {
    throw new RpcError("invalid", `Input may be at most ${MAX_QUEUED_INPUT_BYTES} bytes, got ${bytes.length}`);
  }
  let offset = 0;
  for (const piece of ahead) {
    void session.call("terminal.stage", { data: piece, offset });
    offset += piece.length;
  }
  return { data, staged: offset };
}

export function sessionInput(session: SessionLink): SessionInput {
  const send = <Result>(call: () => Promise<Result>): Promise<Result> => ignorable((async () => call())());

  return {
    write: (data) => send(async () => void (await session.call("terminal.write", stage(session, data)))),
    paste: (text) => send(() => session.call("terminal.paste", stage(session, text))),
    key: (name) =>
      send(async () => {
        if (/^(?:ctrl\+c|\x03)$/i.test(name)) session.interrupts.emit();
        await session.call("terminal.key", { name });
      }),
    resize: (cols, rows) => send(async () => void (await session.call("terminal.resize", { cols, rows }))),
  };
}

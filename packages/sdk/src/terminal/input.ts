import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ignorable } from "@pstdio/rpc/internal/async";
import { INPUT_PIECE_LENGTH, inputBytes, pieces } from "@pstdio/rpc/internal/bytes";
import type { SessionLink } from "./session-link.ts";

export interface InputOptions {
  /** Gives up on input that has not been sent yet. */
  signal?: AbortSignal;
}

/**
 * A handle's input. Calls take effect in the order made, awaited or not, and an ignored one never causes an unhandled
 * rejection. Each resolves once its bytes are written, and rejects with `closed` after the exit.
 */
export interface SessionInput {
  /** Raw bytes or text, with no help. */
  write(data: string | Uint8Array, options?: InputOptions): Promise<void>;
  /**
   * Pastes text once the program is ready for it, with CRLF and CR as LF. It resolves `true` if the program had asked
   * for bracketed paste, so that several lines arrive as one message, and `false` if the text went bare.
   */
  paste(text: string, options?: InputOptions): Promise<boolean>;
  /** Types the characters as keys, never as a paste, so that `type(":wq\n")` quits vim. A line ending is Enter. */
  type(text: string, options?: InputOptions): Promise<void>;
  /**
   * Presses one key, as a read of its own: `enter`, `tab`, `escape`, `space`, `backspace`, `delete`, `insert`, `up`,
   * `down`, `left`, `right`, `home`, `end`, `pageup`, `pagedown`, `f1` to `f12` or a single character, after any of
   * `ctrl+`, `alt+` and `shift+`. `ctrl+c` goes at once, and the input waiting ahead of it rejects with `aborted`.
   */
  key(name: string, options?: InputOptions): Promise<void>;
  /** Does nothing after the exit. */
  resize(cols: number, rows: number, options?: InputOptions): Promise<void>;
  /** Resolves when earlier input has been taken and the program has finished drawing. It holds up no later input. */
  settled(options?: InputOptions): Promise<void>;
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
  const send = (call: () => Promise<unknown>): Promise<void> => ignorable((async () => void (await call()))());

  return {
    write: (data, options) => send(() => session.call("terminal.write", stage(session, data), options?.signal)),
    paste: (text, options) =>
      ignorable((async () => session.call("terminal.paste", stage(session, text), options?.signal))()),
    type: (text, options) => send(() => session.call("terminal.type", stage(session, text), options?.signal)),
    key: (name, options) =>
      send(() => {
        if (/^(?:ctrl\+c|\x03)$/i.test(name)) session.interrupts.emit();
        return session.call("terminal.key", { name }, options?.signal);
      }),
    resize: (cols, rows, options) => send(() => session.call("terminal.resize", { cols, rows }, options?.signal)),
    settled: (options) => send(() => session.watch("terminal.settled", {}, options?.signal)),
  };
}

import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { pieces } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { INPUT_PIECE_LENGTH, inputBytes } from "@pstdio/terminal-rules/session";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";

/**
 * Prepares input for one call. Large input is cut into pieces, and all but the last are sent ahead for the host to
 * hold. They go synchronously, so that no other input can come between them.
 */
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
    void session.send("terminal.stage", { data: piece, offset });
    offset += piece.length;
  }
  return { data, staged: offset };
}

/** Makes a call whose failure the caller may ignore, even one that is thrown before anything is sent. */
export const sending = (call: () => Promise<unknown>): Promise<void> => ignorable((async () => void (await call()))());

/** `person` says that what is written comes from a person's keyboard. */
export function sessionInput(
  session: SessionLink,
  person?: true,
): Pick<TerminalHandle, "write" | "paste" | "type" | "key" | "resize" | "settled"> {
  return {
    write: (data, options) =>
      sending(() => session.send("terminal.write", { ...stage(session, data), person }, options?.signal)),
    paste: (text, options) =>
      ignorable((async () => session.send("terminal.paste", stage(session, text), options?.signal))()),
    type: (text, options) => sending(() => session.send("terminal.type", stage(session, text), options?.signal)),
    key: (name, options) =>
      sending(() => {
        if (/^(?:ctrl\+c|\x03)$/i.test(name)) session.interrupts.emit();
        return session.send("terminal.key", { name, person }, options?.signal);
      }),
    resize: (cols, rows, options) => sending(() => session.send("terminal.resize", { cols, rows }, options?.signal)),
    settled: (options) => sending(() => session.ask("terminal.settled", {}, options?.signal)),
  };
}

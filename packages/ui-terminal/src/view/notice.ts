import type { Exit } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import type { TerminalSessionState } from "../session/connection.ts";

export function describeExit({ code, signal }: Exit): string {
  if (signal !== null) return `The program was ended by ${signal}.`;
  return code === null ? "The session ended." : `The program exited with code ${code}.`;
}

/** Turns an error into a sentence for a person. */
export function sentence(error: unknown): string {
  if (Object(error).reason === "no-connection")
    return "There is no connection to the server. Reload the page to try again.";
  const message = messageOf(error);
  return /[.!?]$/.test(message) ? message : `${message}.`;
}

/** The notice to show under a session, which is empty while all is well. */
export function noticeFor({ status, session, exit, error }: TerminalSessionState): string {
  if (!error) return exit ? describeExit(exit) : "";
  const cause = sentence(error);
  if (status === "error" && !session) return `The terminal could not start: ${cause}`;
  if (status === "error" && exit) return `The session was lost: ${cause}`;
  return exit ? `${describeExit(exit)} ${cause}` : cause;
}

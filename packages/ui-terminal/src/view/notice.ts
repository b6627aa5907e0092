import type { Exit } from "@pstdio/contract";
import type { TerminalSessionState } from "../session/connection.ts";

export function describeExit({ code, signal }: Exit): string {
  if (signal !== null) return `The program was ended by ${signal}.`;
  return code === null ? "The session ended." : `The program exited with code ${code}.`;
}

/** Turns an error's message into a sentence for a person. */
export function sentence(message: string): string {
  if (/^The WebSocket (?:closed|failed|is)/.test(message))
    return "There is no connection to the server. Reload the page to try again.";
  return /[.!?]$/.test(message) ? message : `${message}.`;
}

/** The notice to show under a session, which is empty while all is well. */
export function noticeFor({ status, session, exit, error }: TerminalSessionState): string {
  if (!error) return exit ? describeExit(exit) : "";
  const cause = sentence(error.message);
  if (status === "error" && !session) return `The terminal could not start: ${cause}`;
  if (status === "error" && exit) return `The session was lost: ${cause}`;
  return exit ? `${describeExit(exit)} ${cause}` : cause;
}

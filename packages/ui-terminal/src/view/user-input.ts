import { isFocusReport } from "@pstdio/terminal-rules/screen";
import type { IFunctionIdentifier, Terminal as Xterm } from "@xterm/xterm";

/** Device attributes, status reports, mode requests, the version and window reports. */
const CSI_QUERIES: IFunctionIdentifier[] = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { prefix: "?", final: "n" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
  { prefix: ">", final: "q" },
  { final: "t" },
];
const SETTING_QUERY: IFunctionIdentifier = { intermediates: "$", final: "q" };
const COLOUR_COMMANDS = [4, 10, 11, 12];
const FOCUS_REPORTING = 1004;

/**
 * Passes on only the user's input, and drops xterm's replies to queries. The host's screen or the device answers
 * those, and a program must get one reply.
 */
export function onUserInput(xterm: Xterm, listener: (text: string) => void): void {
  const { parser } = xterm;
  for (const query of CSI_QUERIES) parser.registerCsiHandler(query, () => true);
  parser.registerDcsHandler(SETTING_QUERY, () => true);

  // These sequences can set and ask at once, so let xterm run them, and drop what it replies meanwhile.
  let isAnswering = false;
  const runSilently = (): boolean => {
    if (!isAnswering) queueMicrotask(() => (isAnswering = false));
    isAnswering = true;
    return false;
  };
  for (const command of COLOUR_COMMANDS) parser.registerOscHandler(command, runSilently);
  parser.registerCsiHandler({ prefix: "?", final: "h" }, (modes) => modes.includes(FOCUS_REPORTING) && runSilently());

  xterm.onData((text) => {
    const isAnswer = isAnswering && (text.startsWith("\x1b]") || isFocusReport(text));
    if (!isAnswer) listener(text);
  });
}

/** The bytes of an old-style mouse report. Each character is one byte, where UTF-8 would make two of some. */
export function mouseBytes(report: string): Uint8Array {
  return Uint8Array.from(report, (character) => character.charCodeAt(0));
}

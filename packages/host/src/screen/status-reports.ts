import type { ProgramStatus } from "@pstdio/contract";
import { SHELL_MARK_OSC } from "@pstdio/terminal-rules/screen";
import type { Terminal } from "@xterm/headless";

// The Program Status Protocol: a program prints `OSC 7501 ; key=value:key=value ST` to say what it is doing.

const OSC = 7501;
/** The protocol's 4,096 bytes, less the introducer and the terminator. */
const MAX_BODY_CHARS = 4096 - "\x1b]7501;\x1b\\".length;
/** The protocol's limits on values. Those of `msg` and `title` are for the decoded bytes. */
const MAX = { key: 16, app: 32, id: 128, msg: 2048, title: 192 };
/** How many blocked child records are kept. A person answers one question at a time, so the oldest can be dropped. */
const MAX_BLOCKED_CHILDREN = 16;

const PAIR = /^ *([a-z]+) *= *([\w.,+/=-]*) *$/;
const ID = /^[\w.+-]{1,32}(?:\/[\w.+-]{1,32}){0,7}$/;
const STATES = ["idle", "working", "blocked", "done", "error"] as const;
const KINDS = ["permission", "question", "auth"] as const;

/** A report is stale once an Enter has been sent after it, since the program may not have seen that Enter yet. */
export interface Report {
  status: ProgramStatus;
  isStale: boolean;
}

/** The records that a program has reported: the root, and each child that is blocked. */
export class StatusReports {
  /** The root's id is empty. The newest record is last. */
  readonly #records = new Map<string, Report>();

  constructor({ parser }: Terminal, on: { reply(text: string): void; report(): void }) {
    parser.registerOscHandler(OSC, (body) => {
      if (body === "?") on.reply(`\x1b]${OSC};?\x1b\\`);
      else if (this.#apply(body)) on.report();
      return true;
    });
    // A shell's prompt or a reset means that the program which reported has gone.
    const drop = (): false => {
      this.#records.clear();
      return false;
    };
    parser.registerOscHandler(SHELL_MARK_OSC, (body) => /^[AD](?:;|$)/.test(body) && drop());
    parser.registerEscHandler({ final: "c" }, drop);
  }

  /** The report that counts now. A blocked child outranks the root, unless an Enter may have answered it already. */
  get current(): Report | undefined {
    const children = [...this.#records].filter(([id]) => id !== "").map(([, report]) => report);
    return children.findLast(({ isStale }) => !isStale) ?? this.#records.get("") ?? children.at(-1);
  }

  noteEnter(): void {
    for (const [id, report] of this.#records) this.#records.set(id, { ...report, isStale: true });
  }

  #apply(body: string): boolean {
    const parsed = parseReport(body);
    if (!parsed) return false;
    const { id, status } = parsed;
    const records = this.#records;
    records.delete(id);
    if (status === "clear") {
      for (const other of records.keys()) if (id === "" || other.startsWith(`${id}/`)) records.delete(other);
    } else if (id === "" || status.state === "blocked") records.set(id, { status, isStale: false });
    const children = [...records.keys()].filter((other) => other !== "");
    for (const oldest of children.slice(0, -MAX_BLOCKED_CHILDREN)) records.delete(oldest);
    return true;
  }
}

/** A malformed pair is skipped. A report with no known state, or with a value past its limit, is ignored whole. */
function parseReport(body: string): { id: string; status: ProgramStatus | "clear" } | undefined {
  if (body.length > MAX_BODY_CHARS) return undefined;
  const fields = new Map<string, string>();
  for (const pair of body.split(":")) {
    const [, key, value = ""] = PAIR.exec(pair) ?? [];
    if (key && key.length > MAX.key) return undefined;
    if (key) fields.set(key, value);
  }
  const { id, app = "", msg = "", title = "", progress = "", ...words } = Object.fromEntries(fields);
  const message = decodeText(msg, MAX.msg);
  if (message === undefined || decodeText(title, MAX.title) === undefined || app.length > MAX.app) return undefined;
  if (id !== undefined && (id.length > MAX.id || !ID.test(id))) return undefined;
  if (words.state === "clear") return { id: id ?? "", status: "clear" };

  const state = STATES.find((name) => name === words.state);
  if (!state) return undefined;
  const kind = state === "blocked" && KINDS.find((name) => name === words.kind);
  const hasProgress = (state === "working" || state === "blocked") && /^(?:100|\d\d?)$/.test(progress);
  const details = { ...(kind && { kind }), ...(message && { message }), ...(hasProgress && { progress: +progress }) };
  return { id: id ?? "", status: { state, ...details } };
}

/** One line of UTF-8 text, from base64. */
function decodeText(base64: string, maxBytes: number): string | undefined {
  try {
    const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return bytes.length <= maxBytes && !/\p{Cc}/u.test(text) ? text : undefined;
  } catch {
    return undefined;
  }
}

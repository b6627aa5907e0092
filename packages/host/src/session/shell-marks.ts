import type { Channel, CommandMark } from "@pstdio/contract";
import { Handlers } from "@pstdio/plumbing/async";
import { joinBytes, textOf } from "@pstdio/plumbing/bytes";
import type { Subscriber } from "./fan-out.ts";

/** A shell's report that a command is starting, or that its prompt is back. */
export type ShellMark = { kind: "command" } | { kind: "prompt"; exitCode: number };

/**
 * The hooks' other messages, which `shells/protocol.ts` explains. `"continuation"` is a prompt for the rest of a
 * command.
 */
export type HookWord = (typeof HOOK_WORDS)[number];

const HOOK_WORDS = ["ready", "taken", "put-aside", "incomplete", "continuation"] as const;
const [BEL, ESC] = [0x07, 0x1b];
const INTRODUCER = Uint8Array.from("\x1b]133;", (character) => character.charCodeAt(0));
/** Longer than any mark, with the longest path in it. */
const MAX_MARK_BYTES = 16 * 1024;
/** How many marks are kept from before the channel has opened, when its secret is not known yet. */
const MAX_EARLY_MARKS = 16;
const MARK = /^(?:(C)|D;(-?\d{1,10})|X);pstdio=([0-9a-f]+)-(\d{1,15})(?:;([ -~]*))?$/;

/**
 * What a session's shell has said through its hooks. Each mark holds the session's secret and a rising number, so neither
 * another program's marks nor a replay of this session's own can pass for one.
 */
export class ShellMarks implements Subscriber {
  readonly handlers = new Handlers<[ShellMark]>();
  readonly words = new Handlers<[HookWord]>();
  /** Absent unless the program is a shell with hooks. */
  secret: string | undefined;
  latest: ShellMark | undefined;
  cwd: string | undefined;
  /** Whether the shell's line editor can be handed a command. */
  hasHookedEditor = false;
  /** Whether the shell is asking for the rest of a command. */
  isContinuing = false;
  /** The name and version of a shell that is too old for the hooks. */
  unsupported: string | undefined;
  #number = -1;
  /** The marks in the latest chunk, each with the offset of its end. */
  #inChunk: { end: number; mark: CommandMark }[] = [];
  #early: string[] | undefined = [];
  /** The end of the output so far, if it may be the start of a mark. */
  #unfinished: Uint8Array | undefined;

  opened({ markSecret }: Pick<Channel, "markSecret">): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    this.secret = markSecret;
    for (const body of early) this.#consider(body, 0);
  }

  data(chunk: Uint8Array): undefined {
    if (!this.secret && !this.#early) return;
    this.#inChunk = [];
    const bytes = this.#unfinished ? joinBytes(this.#unfinished, chunk) : chunk;
    let from = 0;
    for (let bell = bytes.indexOf(BEL); bell !== -1; bell = bytes.indexOf(BEL, from)) {
      const mark = markAtEnd(bytes.subarray(from, bell));
      if (mark) this.#consider(textOf(mark.subarray(INTRODUCER.length)), bell + 1 - (bytes.length - chunk.length));
      from = bell + 1;
    }
    this.#unfinished = markAtEnd(bytes.subarray(from))?.slice();
  }

  /**
   * Splits the latest chunk at its marks, and yields the pieces and the marks in order. Call it with no chunk when the
   * channel opens, to get the marks that came before then.
   */
  *split(chunk: Uint8Array = new Uint8Array()): Generator<Uint8Array | CommandMark> {
    let from = 0;
    for (const { end, mark } of this.#inChunk) {
      if (end > from) yield chunk.subarray(from, end);
      yield mark;
      from = end;
    }
    if (from < chunk.length) yield from === 0 ? chunk : chunk.subarray(from);
  }

  #consider(body: string, end: number): void {
    if (this.#early && this.#early.length < MAX_EARLY_MARKS) this.#early.push(body);
    const [, isCommand, status, secret, number, words = ""] = MARK.exec(body) ?? [];
    if (!secret || secret !== this.secret || Number(number) <= this.#number) return;
    this.#number = Number(number);
    if (isCommand) this.#note({ kind: "command" }, end);
    else if (status) this.#note({ kind: "prompt", exitCode: Number(status) }, end);
    else this.#hear(words.split(";"), end);
  }

  #note(mark: ShellMark, end: number): void {
    this.#inChunk.push({
      end,
      mark: mark.kind === "command" ? { type: "start" } : { type: "end", exitCode: mark.exitCode },
    });
    this.latest = mark;
    this.isContinuing = false;
    this.handlers.emit(mark);
  }

  #hear([first, detail, ...path]: string[], end: number): void {
    if (first === "unsupported") this.unsupported = detail;
    if (first === "shell") {
      this.hasHookedEditor = detail === "hooked";
      const cwd = percentDecoded(path.join(";"));
      if (cwd !== this.cwd) this.#inChunk.push({ end, mark: { type: "folder", cwd } });
      this.cwd = cwd;
    }
    this.isContinuing ||= first === "continuation";
    const word = HOOK_WORDS.find((each) => each === first);
    if (word) this.words.emit(word);
  }
}

/** The last escape sequence of `bytes`, if it starts as a mark does. */
function markAtEnd(bytes: Uint8Array): Uint8Array | undefined {
  const end = bytes.subarray(-MAX_MARK_BYTES);
  const start = end.lastIndexOf(ESC);
  const isMark = start !== -1 && INTRODUCER.every((byte, at) => (end[start + at] ?? byte) === byte);
  return isMark ? end.subarray(start) : undefined;
}

/** Unlike `decodeURIComponent`, it takes a path that is not valid UTF-8. */
function percentDecoded(text: string): string {
  const byteOf = (token: string): number =>
    token.length === 3 ? Number.parseInt(token.slice(1), 16) : token.charCodeAt(0);
  return textOf(Uint8Array.from(text.match(/%[0-9a-f]{2}|./gi) ?? [], byteOf));
}

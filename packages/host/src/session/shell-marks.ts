import type { Channel, CommandMark } from "@pstdio/contract";
import { Handlers } from "@pstdio/plumbing/async";
import { joinBytes, textOf } from "@pstdio/plumbing/bytes";
import type { Subscriber } from "./fan-out.ts";

/** A shell's report that a command is starting, or that its prompt is back. */
export type ShellMark = { kind: "command" } | { kind: "prompt"; exitCode: number; isAdopted?: boolean };

/**
 * The hooks' other messages, which `shells/protocol.ts` explains. `"continuation"` is a prompt for the rest of a
 * command, and `"exiting"` takes back the prompt that fish marks even after `exit`. `"found"` answers the line that
 * adopts a shell, and `"left"` is the host's own word that an adopted one has gone.
 */
export type HookWord = (typeof HOOK_WORDS)[number] | "found" | "left";

/** A mark in the latest chunk. */
export interface PlacedMark {
  mark: CommandMark;
  /** The offset of its end. */
  end: number;
  /** The secret of the shell that gave it. A later mark in the same chunk may have shown that shell to be gone. */
  secret: string | undefined;
}

const HOOK_WORDS = ["ready", "taken", "put-aside", "incomplete", "continuation", "exiting"] as const;
const [BEL, ESC] = [0x07, 0x1b];
const INTRODUCER = Uint8Array.from("\x1b]133;", (character) => character.charCodeAt(0));
/** Longer than any mark, with the longest path in it. */
const MAX_MARK_BYTES = 16 * 1024;
/** How many marks are kept from before the channel has opened, when its secret is not known yet. */
const MAX_EARLY_MARKS = 16;
/** How many secrets of adopted shells are remembered. */
const MAX_ADOPTED = 64;
const MARK = /^(?:(C)|D;(-?\d{1,10})|X);pstdio=([0-9a-f]+)-(\d{1,15})(?:;([ -~]*))?$/;

/**
 * What a session's shell has said through its hooks. Each mark holds the session's secret and a rising number, so neither
 * another program's marks nor a replay of this session's own can pass for one. An adopted shell has a secret of its own,
 * and a mark from a shell further out shows that it has gone.
 */
export class ShellMarks implements Subscriber {
  readonly handlers = new Handlers<[ShellMark]>();
  readonly words = new Handlers<[HookWord]>();
  /** Hears how many adopted shells have gone at once. */
  readonly departures = new Handlers<[number]>();
  latest: ShellMark | undefined;
  cwd: string | undefined;
  /** How the shell takes a command: through its `hooked` line editor, in the `plain` POSIX way, or only as typing. */
  editor: string | undefined;
  /** Whether the session's own shell is at its prompt, and has counted no stopped or background job. */
  hasNoJobs = false;
  /** The versions of Bash, Zsh and fish that came with the last `"found"`. */
  versions: string[] = [];
  /** Whether the shell is asking for the rest of a command. */
  isContinuing = false;
  /** The name and version of a shell that is too old for the hooks. */
  unsupported: string | undefined;
  /** The shells with hooks, outermost first, each with the number of its latest mark. */
  #shells: { secret: string; number: number; isAdopted: boolean }[] = [];
  /** The secrets that may yet be heard for the first time, and those of the shells that have been adopted. */
  #expected: string[] = [];
  #adopted: string[] = [];
  #own: string | undefined;
  #inChunk: PlacedMark[] = [];
  #early: string[] | undefined = [];
  /** The end of the output so far, if it may be the start of a mark. */
  #unfinished: Uint8Array | undefined;

  opened({ markSecret }: Pick<Channel, "markSecret">): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    this.#own = markSecret;
    if (markSecret) this.#shells = [{ secret: markSecret, number: -1, isAdopted: false }];
    for (const body of early) this.#consider(body, 0);
  }

  /** The innermost shell's. Absent unless there is a shell with hooks. */
  get secret(): string | undefined {
    return this.#shells.at(-1)?.secret;
  }

  /** Whether the shell with this secret is still there, at any depth. */
  hasShell(secret: string): boolean {
    return this.#shells.some((each) => each.secret === secret);
  }

  get isAdopted(): boolean {
    return this.#shells.at(-1)?.isAdopted === true;
  }

  /** Believes the first mark with this secret, as coming from a shell inside the present one. */
  expect(secret: string): void {
    this.#expected = [secret];
  }

  /** Forgets the innermost shell, which no longer answers. */
  forgetAdopted(): void {
    this.#leaveTo(this.#shells.length - 1);
  }

  /** A reader that finds the same marks in the same output, from its start. */
  forReplay(): ShellMarks {
    const marks = new ShellMarks();
    marks.opened({ markSecret: this.#own });
    marks.#expected = [...this.#adopted];
    return marks;
  }

  data(chunk: Uint8Array): undefined {
    this.#inChunk = [];
    if (!this.secret && !this.#early && this.#expected.length === 0) return;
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
  *split(chunk: Uint8Array = new Uint8Array()): Generator<Uint8Array | PlacedMark> {
    let from = 0;
    for (const placed of this.#inChunk) {
      if (placed.end > from) yield chunk.subarray(from, placed.end);
      yield placed;
      from = placed.end;
    }
    if (from < chunk.length) yield from === 0 ? chunk : chunk.subarray(from);
  }

  #consider(body: string, end: number): void {
    if (this.#early && this.#early.length < MAX_EARLY_MARKS) this.#early.push(body);
    const [, isCommand, status, secret, number, words = ""] = MARK.exec(body) ?? [];
    if (!secret) return;
    if (this.#expected.includes(secret)) this.#meet(secret, words.split(";"));
    const at = this.#shells.findIndex((each) => each.secret === secret);
    const shell = this.#shells[at];
    if (!shell || Number(number) <= shell.number) return;
    shell.number = Number(number);
    this.#leaveTo(at + 1);
    if (isCommand) this.#note({ kind: "command" }, end);
    else if (status)
      this.#note({ kind: "prompt", exitCode: Number(status), ...(shell.isAdopted && { isAdopted: true }) }, end);
    else this.#hear(words.split(";"), end);
  }

  #meet(secret: string, [first, ...versions]: string[]): void {
    this.#expected = this.#expected.filter((each) => each !== secret);
    if (first === "found") {
      this.versions = versions;
      this.words.emit("found");
      return;
    }
    this.#shells.push({ secret, number: -1, isAdopted: true });
    this.#adopted = [...this.#adopted.slice(1 - MAX_ADOPTED), secret];
    this.unsupported = undefined;
  }

  #leaveTo(depth: number): void {
    const { length } = this.#shells.splice(depth);
    if (length === 0) return;
    this.departures.emit(length);
    this.words.emit("left");
  }

  #note(mark: ShellMark, end: number): void {
    const placed: CommandMark = mark.kind === "command" ? { type: "start" } : { type: "end", exitCode: mark.exitCode };
    this.#inChunk.push({ end, mark: placed, secret: this.secret });
    this.latest = mark;
    this.hasNoJobs = false;
    this.isContinuing = false;
    this.handlers.emit(mark);
  }

  #hear([first, detail, ...path]: string[], end: number): void {
    if (first === "unsupported") this.unsupported = detail;
    if (first === "shell") {
      const [editor, jobs] = detail?.split(",") ?? [];
      this.editor = editor;
      // An adopted shell knows nothing of the jobs of the shells around it.
      this.hasNoJobs = jobs === "0" && !this.isAdopted;
      const cwd = percentDecoded(path.join(";"));
      if (cwd !== this.cwd) this.#inChunk.push({ end, mark: { type: "folder", cwd }, secret: this.secret });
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

import {
  type CommandMark,
  type DegenerateInfo,
  type SavedCommands,
  SCROLLBACK_LINES,
  type Screen,
} from "@pstdio/contract";
import { textOf } from "@pstdio/plumbing/bytes";
import {
  boundCostlyOutput,
  CommandLog,
  KeyModeWatch,
  keepPlaceOnResize,
  onNotification,
  useGlibcWidths,
  windowsPtyOf,
} from "@pstdio/terminal-rules/screen";
import { Terminal } from "@xterm/headless";
import { aroundCursor, inputPlaceOn } from "./input-place.ts";
import { type InputEcho, InputWatch } from "./input-watch.ts";
import type { Picture } from "./menus/lines.ts";
import { menuOn, type ShownMenu } from "./menus/menu.ts";
import { watchPicture } from "./menus/picture.ts";
import { ReplyWatch } from "./replies/reply-watch.ts";
import { RunawayDetector } from "./runaway/detector.ts";
import { linesOn, rowOf } from "./screen-text.ts";
import { type PaintedLines, Scrollback, type Seam, type SnapshotTop } from "./scrollback.ts";
import { snapshotOf } from "./snapshot/snapshot.ts";
import { spansOn } from "./spans.ts";
import { StatusReports } from "./status-reports.ts";
import { finish, isSteps, mapRows, type Steps } from "./steps.ts";
import type { ScreenModes, ScreenSummary, Shown } from "./summary.ts";
import { Reading, wholeCharacters } from "./transcript/reading.ts";
import { Transcript } from "./transcript/transcript.ts";
import type { TurnText } from "./turn-text/extractor.ts";
import { type TurnRequest, TurnWatch } from "./turn-text/turn-watch.ts";
import { copyAsciiRuns } from "./xterm/ascii-runs.ts";
import { answerColourQueries, watchPalette } from "./xterm/colours.ts";
import { hiddenState, tidyAtOnce } from "./xterm/internals.ts";
import { PlainLines } from "./xterm/plain-lines.ts";
import { readRowsWhole } from "./xterm/row-strings.ts";
import { StepwiseParser } from "./xterm/stepwise-parser.ts";

/** What a piece of output made the screen say or notice. */
export interface Reaction {
  /** Answers to the program's queries, to be sent as input. */
  reply: string;
  episodes: DegenerateInfo[];
  /** Whether the program reported its status. */
  hasReported: boolean;
  modes?: ScreenModes;
  summary?: ScreenSummary;
  /** Whether the screen may be showing a loop, and should be given an empty write soon if no output comes. */
  isSuspicious?: boolean;
}

export interface ScreenTraits {
  /** The app whose share of the thread's time this screen uses. */
  appId?: string;
  windowsBuild?: number | undefined;
  /** A longer scrollback than usual. It has fewer lines while the screen is so wide that they would exceed `cells`. */
  scrollback?: { lines: number; cells: number } | undefined;
}

export interface Snapshot {
  cols: number;
  rows: number;
  snapshot: string;
}

type Pictured = Pick<Picture, "cursor" | "isAlternate"> & { menu: ShownMenu | null };

/** Replies to one piece of output. No real program asks for this much, and a flood of queries must not grow a queue. */
const MAX_REPLY_CHARS = 16_384;

/** A write starts with a slice this long, and each one after it is twice as long, up to what the parser allows. */
const FIRST_SLICE_LENGTH = 256;
const RETURN = 0x0d;

/** About `most` bytes, in whole characters. It stops at the end of a line if it can, where `PlainLines` may take over. */
function firstSlice(bytes: Uint8Array, most: number): Uint8Array {
  if (bytes.length <= most) return bytes;
  const lineEnd = bytes.lastIndexOf(RETURN, most);
  return lineEnd > 0 ? bytes.subarray(0, lineEnd) : wholeCharacters(bytes, most);
}

/** A headless terminal. It does one thing at a time, so each answer is true of a known point in the output. */
export class Emulator {
  readonly #terminal: Terminal;
  readonly #runaway = new RunawayDetector();
  readonly #parser: StepwiseParser;
  readonly #plainLines: PlainLines;
  readonly #isAbandoned: () => boolean;
  readonly #picture: () => Steps<Picture>;
  readonly #palette: () => string;
  readonly #reports: StatusReports;
  #notification: ScreenSummary["notification"];
  readonly #transcript: Transcript;
  readonly #turns: TurnWatch;
  readonly #replies: ReplyWatch;
  readonly #keyModes: KeyModeWatch;
  readonly #commands: CommandLog;
  readonly #input: InputWatch;
  readonly #scrollback: Scrollback;
  readonly #linesAt: (cols: number) => number;
  #hints: readonly string[] = [];
  #reading: Reading | undefined;
  /** What the last picture showed, until the screen changes. A turn's text needs the menu that its summary found. */
  #pictured: Pictured | undefined;
  #title = "";
  #scrolledRows = 0;
  #reply = "";
  #hasReported = false;

  /** Once `isAbandoned` is true, the rest of the output is not drawn. */
  constructor(
    cols: number,
    rows: number,
    { windowsBuild, scrollback }: ScreenTraits = {},
    isAbandoned = (): boolean => false,
  ) {
    this.#linesAt = (width): number =>
      scrollback ? Math.min(scrollback.lines, Math.floor(scrollback.cells / width)) : SCROLLBACK_LINES;
    const terminal = new Terminal({
      cols,
      rows,
      scrollback: this.#linesAt(cols),
      allowProposedApi: true,
      windowsPty: windowsPtyOf(windowsBuild),
      windowOptions: { getWinSizeChars: true },
      // Its log quotes the output that it could not parse.
      logLevel: "off",
    });
    useGlibcWidths(terminal);
    boundCostlyOutput(terminal);
    keepPlaceOnResize(terminal);
    copyAsciiRuns(terminal);
    readRowsWhole(terminal);
    tidyAtOnce(terminal);
    const reply = (text: string): void => {
      if (this.#reply.length < MAX_REPLY_CHARS) this.#reply += text;
    };
    terminal.onData(reply);
    answerColourQueries(terminal, reply);
    this.#keyModes = new KeyModeWatch(terminal);
    this.#keyModes.reply = reply;
    terminal.onScroll(() => this.#scrolledRows++);
    terminal.onTitleChange((title) => {
      this.#title = title;
    });
    const report = (): void => {
      this.#hasReported = true;
      this.#replies.checkWork();
    };
    this.#reports = new StatusReports(terminal, { reply, report });
    onNotification(terminal.parser, (notification) => {
      this.#notification = { ...notification, count: (this.#notification?.count ?? 0) + 1 };
    });
    this.#picture = watchPicture(terminal);
    // After the queries, whose handlers would otherwise come first and hide the colours.
    this.#palette = watchPalette(terminal);
    this.#transcript = new Transcript(terminal);
    this.#transcript.follow(this.#runaway, "top");
    this.#replies = new ReplyWatch(terminal, this.#runaway, () => this.#isAtWork());
    const dialog = (): string | undefined => {
      const { menu } = finish(this.#cursorAndMenu());
      return menu?.mayBeLeftOver ? undefined : menu?.text;
    };
    this.#turns = new TurnWatch(terminal, this.#transcript, { replies: this.#replies, dialog });
    this.#commands = new CommandLog(terminal);
    this.#input = new InputWatch(terminal);
    this.#scrollback = new Scrollback(terminal);
    this.#parser = new StepwiseParser(terminal);
    this.#plainLines = new PlainLines(terminal, this.#transcript);
    this.#isAbandoned = isAbandoned;
    this.#terminal = terminal;
  }

  /** Calls a method in short steps, if it is one that can take long. No other may be called until it has ended. */
  *inSteps(method: keyof Emulator, args: unknown[]): Steps<unknown> {
    const answer = Reflect.apply(this[method], this, args);
    return isSteps(answer) ? yield* answer : answer;
  }

  /** `bytes` must end at a character boundary. */
  *write(bytes: Uint8Array, wantsSummary = false): Steps<Reaction> {
    yield* this.#parse(bytes);
    this.#replies.afterWrite(bytes.length === 0 ? "empty" : "whole");
    yield;
    this.#runaway.peek(this.#transcript.onScreen(this.#runaway));
    const reaction = {
      reply: this.#reply,
      episodes: this.#runaway.take(),
      hasReported: this.#hasReported,
      modes: this.modes(),
      summary: wantsSummary ? yield* this.summary() : undefined,
      isSuspicious: this.#runaway.isSuspicious && this.#isAtWork(),
    };
    this.#reply = "";
    this.#hasReported = false;
    return reaction;
  }

  resize(cols: number, rows: number): void {
    this.#pictured = undefined;
    this.#terminal.options.scrollback = this.#linesAt(cols);
    this.#terminal.resize(cols, rows);
  }

  *read(withScrollback = false, withStyles = false): Steps<Screen> {
    const { cols, rows, buffer } = this.#terminal;
    const { active, normal } = buffer;
    return {
      lines: yield* mapRows(rows, cols, (y) => rowOf(active, active.baseY + y)),
      // After a full line, xterm holds the cursor just past the edge.
      cursor: { x: Math.min(active.cursorX, cols - 1), y: active.cursorY },
      cols,
      rows,
      ...(withScrollback && { scrollback: yield* mapRows(normal.baseY, cols, (y) => rowOf(normal, y)) }),
      ...(withStyles && { spans: yield* spansOn(this.#terminal) }),
    };
  }

  /** Output that brings a freshly reset xterm of the same size to this state. It holds no query. */
  *snapshot(): Steps<Snapshot> {
    const { cols, rows } = this.#terminal;
    return { cols, rows, snapshot: yield* snapshotOf(this.#terminal, this.#palette() + this.#keyModes.snapshot()) };
  }

  snapshotTop(): SnapshotTop {
    return this.#scrollback.snapshotTop();
  }

  /**
   * Notes that a person has cleared what is above the cursor's line, or all but the last `keptRows`. The screen itself
   * keeps that text.
   */
  noteClear(keptRows?: number): void {
    this.#scrollback.clear(keptRows);
  }

  /** For an emulator that draws older lines. It says that the output which comes next has no known start. */
  beginMidway(): void {
    this.#scrollback.beginMidway();
  }

  paintAbove(seam: Seam, count: number): Steps<PaintedLines | undefined> {
    return this.#scrollback.paintAbove(seam, count);
  }

  noteMark(mark: CommandMark): void {
    this.#commands.note(mark);
    this.#turns.noteMark(mark);
  }

  /** Where the shell's commands lie in the snapshot. */
  commands(): SavedCommands {
    return this.#commands.save();
  }

  modes(): ScreenModes {
    const { modes, buffer, cols, rows } = this.#terminal;
    return {
      bracketedPaste: modes.bracketedPasteMode,
      applicationCursorKeys: modes.applicationCursorKeysMode,
      alternateScreen: buffer.active.type === "alternate",
      keys: this.#keyModes.current,
      mouse: { tracking: modes.mouseTrackingMode, encoding: hiddenState(this.#terminal).mouseEncoding },
      cols,
      rows,
    };
  }

  *shown(): Steps<Shown> {
    const scrolledRows = this.#scrolledRows + this.#plainLines.unannouncedRows;
    return { screen: yield* this.read(), text: this.#text(), scrolledRows };
  }

  *summary(): Steps<ScreenSummary> {
    const { cursor, isAlternate, menu } = yield* this.#cursorAndMenu();
    const { modes } = this.#terminal;
    yield;
    const shown = yield* this.shown();
    yield;
    const around = aroundCursor(this.#terminal, cursor.isShown);
    yield;
    return {
      ...shown,
      ...around,
      isAlternate,
      title: this.#title,
      report: this.#reports.current,
      notification: this.#notification,
      hasWorked: this.#replies.hasWorked,
      menu,
      place: inputPlaceOn(this.#terminal, cursor.isShown),
      isInterface: isAlternate || !cursor.isShown,
      isSynchronizing: modes.synchronizedOutputMode,
      hasBracketedPaste: modes.bracketedPasteMode,
    };
  }

  /** Sets the texts that the program now in the foreground shows only while it works. */
  expectHints(hints: readonly string[]): void {
    this.#hints = hints;
  }

  /** Notes that an Enter, or the first other key after one, is being sent at this point of the output. */
  noteInput(kind: "enter" | "key"): void {
    if (kind === "enter") for (const part of [this.#reports, this.#input, this.#turns]) part.noteEnter();
    this.#replies.noteInput(kind);
    this.#runaway.noteInput();
  }

  /** What the screen has shown of the latest input. Then it watches for the next, keeps watching, or stops. */
  readInput(then: "begin" | "keep" | "end"): InputEcho | undefined {
    const echo = this.#input.read();
    if (then !== "keep") this.#input[then]();
    return echo;
  }

  /** The text just above the cursor. At a shell's mark, it ends with the command that is starting. */
  textToCursor(): string {
    return this.#input.textToCursor();
  }

  beginTurn(request: TurnRequest): void {
    this.#replies.beginTurn();
    this.#turns.begin(request);
  }

  /** Reads the turn's reply anew from this screen on, if it shows the task. It tells whether it does. */
  rereadFrom(task: string, margin: string): boolean {
    return this.#replies.rereadFrom(task, margin);
  }

  /** The text of the turn that began last. */
  *readTurn(hasEcho: boolean, hasEndedBlock = false, isRun = false): Steps<TurnText | undefined> {
    // Find the menu now, in steps. The reading would otherwise do that in one go.
    yield* this.#cursorAndMenu();
    yield;
    return this.#turns.read({ hasEcho, hasEndedBlock }, isRun);
  }

  /** For an emulator that only turns stored output into text. The text starts with what is written after this. */
  beginReading(maxChars: number): void {
    this.#reading = new Reading(this.#transcript, (bytes) => this.#parse(bytes), maxChars);
  }

  /** Gives how many of the bytes there was room for. */
  *readOn(bytes: Uint8Array): Steps<number> {
    return this.#reading ? yield* this.#reading.take(bytes) : 0;
  }

  textRead(): string {
    return this.#reading?.text() ?? "";
  }

  dispose(): void {
    this.#terminal.dispose();
  }

  *#cursorAndMenu(): Steps<Pictured> {
    if (this.#pictured) return this.#pictured;
    const picture = yield* this.#picture();
    this.#pictured = { cursor: picture.cursor, isAlternate: picture.isAlternate, menu: yield* menuOn(picture) };
    return this.#pictured;
  }

  *#parse(bytes: Uint8Array): Steps {
    this.#pictured = undefined;
    let most = FIRST_SLICE_LENGTH;
    for (let at = 0; at < bytes.length && !this.#isAbandoned(); ) {
      const plainEnd = this.#plainLines.draw(bytes, at);
      if (plainEnd > at) at = plainEnd;
      else {
        const slice = firstSlice(bytes.subarray(at), Math.min(most, this.#parser.sliceLength));
        yield* this.#parseSlice(slice);
        at += slice.length;
        most *= 2;
      }
      this.#replies.afterWrite("slice");
      yield;
    }
  }

  *#parseSlice(bytes: Uint8Array): Steps {
    const text = textOf(bytes);
    // xterm's own decoder is the quicker, but it can be trusted only with ASCII.
    const isAscii = text.length === bytes.length && !text.includes("\ufffd");
    for (const [index, part] of (isAscii ? [bytes] : text.split("\ufeff")).entries()) {
      if (index > 0) this.#transcript.noteByteOrderMark();
      yield* this.#parser.parse(part);
    }
  }

  #isAtWork(): boolean {
    if (this.#reports.current?.status.state === "working") return true;
    const text = this.#hints.length === 0 ? "" : `${this.#title}\n${this.#text()}`;
    return this.#hints.some((hint) => text.includes(hint));
  }

  #text(): string {
    return linesOn(this.#terminal).lines.join("\n");
  }
}

import { type Actor, type Exit, MAX_COLS, MAX_ROWS, type Provider, SCROLLBACK_LINES } from "@pstdio/contract";
import { Handlers, ignorable, untilAny } from "@pstdio/plumbing/async";
import { WholeCharacters } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import type { Clock } from "../clock.ts";
import { Driver } from "../driver/driver.ts";
import type { DriverEvent } from "../driver/events.ts";
import type { IdleSessions } from "../driver/sampler.ts";
import type { Setup } from "../driver/state.ts";
import { Shell } from "../driver/turns/run.ts";
import { Turns } from "../driver/turns/turn.ts";
import { drawLastScreen, QUICK_REDRAW_BYTES, redraw } from "../history/redraw.ts";
import type { History, LastScreen, Store } from "../history/store.ts";
import type { Checkpoints } from "../output/checkpoints.ts";
import { Episodes } from "../output/episodes.ts";
import { LastingScreen, type Redraw } from "../output/lasting-screen.ts";
import { LiveScreen } from "../output/live-screen.ts";
import { OlderLines } from "../output/older-lines.ts";
import { OutputLog } from "../output/output-log.ts";
import { PastScreens } from "../output/past-screens.ts";
import { Readers } from "../output/readers.ts";
import { StoredTranscript } from "../output/stored-transcript.ts";
import type { ViewPicture } from "../output/view-feed.ts";
import type { ScreenTraits } from "../screen/emulator.ts";
import type { AskScreen, Screens } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import type { Session } from "../session/session.ts";
import type { PlacedMark } from "../session/shell-marks.ts";
import type { Share } from "../share.ts";
import { Recorder } from "../timeline/recorder.ts";
import { CELL_BYTES, type ScreenCharge, screenBytes } from "./screen-charge.ts";
import { SizeChoices } from "./size-choices.ts";

/** How long an ended session waits for the last answers of its screen. A slow screen must not hold up a `kill`. */
const LAST_SCREEN_MS = 2000;
/** The parts of the estimate in `weight`. */
const SCREEN_BYTES = { fixed: 64 * 1024, output: 256 * 1024 };

export interface DrivenParts {
  session: Session;
  appId: string;
  /** As in `SessionFacts`. */
  command: string;
  screens: Screens;
  charge: ScreenCharge;
  redraws: Share;
  checkpoints: Checkpoints;
  clock: Clock;
  store: Store;
  idle: IdleSessions;
  setup: Setup;
  record?: ((event: DriverEvent) => void) | undefined;
  /** This and `history` are absent for a session that is read back from the store. */
  provider?: Provider;
  history?: History;
  /** For a session that is read back, the length of its stored output. */
  storedBytes?: number;
  /** For a session that is read back, as in `StoredSession`. */
  clearedAt?: number | undefined;
  /** Set for a shell that was started for a person, so that no driver chose its first size. */
  isTemporary?: boolean | undefined;
}

/** A session with a screen, a history, and a driver. */
export class DrivenSession {
  readonly session: Session;
  readonly appId: string;
  readonly command: string;
  readonly provider: Provider | undefined;
  readonly screen: LiveScreen;
  readonly driver: Driver;
  readonly output: OutputLog;
  readonly readers: Readers;
  readonly folderChanges = new Handlers<[]>();
  readonly episodes = new Episodes();
  readonly turns: Turns;
  readonly shell: Shell;
  readonly timeline: Recorder;
  readonly transcript: StoredTranscript;
  readonly pastScreens: PastScreens;
  readonly olderLines: OlderLines;
  /** Resolves when the session has ended and all of its history is stored. */
  readonly stored: Promise<void>;
  readonly clock: Clock;
  readonly #store: Store;
  readonly #history: History | undefined;
  readonly #charge: ScreenCharge;
  readonly #redraws: Share;
  readonly #sizeChoices: SizeChoices;
  /** The offset at which a person last cleared the scrollback. */
  #clearedAt: number | undefined;
  #isStored = false;
  #isDisposed = false;
  #size: Size;
  /** The number of waits in progress. They need the screen, so it is kept for them even after the end. */
  waits = 0;

  constructor({
    session,
    appId,
    command,
    provider,
    screens,
    charge,
    redraws,
    checkpoints,
    clock,
    store,
    idle,
    setup,
    record,
    history,
    storedBytes,
    clearedAt,
    isTemporary,
  }: DrivenParts) {
    this.session = session;
    this.appId = appId;
    this.command = command;
    this.provider = provider;
    this.clock = clock;
    this.#store = store;
    this.#history = history;
    this.#charge = charge;
    this.#redraws = redraws;
    this.#size = session.request;
    this.output = new OutputLog(session.id, store);
    this.#clearedAt = clearedAt;
    const drawAgain: Redraw = (emulator, from, to) =>
      this.#drawAgain(history ? emulator : this.#charging(emulator), from, to);
    const windowsBuild = provider?.windowsBuild;
    const open = ({ cols, rows }: Size, scrollback?: ScreenTraits["scrollback"]): AskScreen =>
      screens.open(cols, rows, { appId, windowsBuild, scrollback });
    const emulator = new LastingScreen(open, session, drawAgain, storedBytes);
    this.screen = new LiveScreen(emulator.ask, (error) => session.fail(error));
    this.transcript = new StoredTranscript({
      id: session.id,
      store,
      screens: { open: (cols, rows) => screens.open(cols, rows, { appId }) },
      output: this.output,
      size: () => this.#size,
    });
    // A session that was read back may once have had any size, since its last screen can be drawn without the rest.
    const peak = (): number => (history ? charge.peak : screenBytes({ cols: MAX_COLS, rows: MAX_ROWS }));
    this.pastScreens = new PastScreens({
      id: session.id,
      appId,
      store,
      output: this.output,
      checkpoints,
      open: () => open(this.#size),
      withRoom: (signal, work) => redraws.during(appId, peak(), signal, work),
    });
    const columnBytes = screenBytes({ cols: 1, rows: 0 });
    this.olderLines = new OlderLines({
      id: session.id,
      store,
      clock,
      open: (scrollback) => open(this.#size, scrollback),
      clearedAt: () => this.#clearedAt,
      widest: () => Math.min(MAX_COLS, Math.ceil(peak() / columnBytes)),
      withRoom: (signal, work, cells) => redraws.during(appId, peak() + cells * CELL_BYTES, signal, work),
    });
    const { cols, rows } = session.request;
    const firstChoice = { size: { cols, rows }, by: { appId, person: false } };
    this.#sizeChoices = new SizeChoices(isTemporary ? undefined : firstChoice, ({ size, by }) => {
      // If the device refuses, or the app has no memory left for that size, the session keeps the size that it has.
      if (!this.hasEnded) void ignorable(untilAny([], (signal) => this.#resize(size, by, signal)));
    });
    this.readers = new Readers(this.output, () => this.#picture(), clock);
    const lineEnd = windowsBuild ? "\r" : "\n";
    this.driver = new Driver({ session, screen: this.screen, clock, setup, idle, record, lineEnd });
    this.turns = new Turns(this.driver);
    this.shell = new Shell(this.driver, this.turns);
    const seq = (): number => this.output.seq;
    this.timeline = new Recorder({
      history,
      screen: this.screen,
      marks: session.marks,
      clock,
      seq,
      size: session.request,
    });
    this.driver.input.sent.add((...input) => this.timeline.sent(...input));

    this.screen.reactions.add(({ episodes }) => this.episodes.add(episodes));
    const characters = new WholeCharacters();
    const pass = (chunk?: Uint8Array): Promise<unknown> =>
      Promise.all(
        Array.from(session.marks.split(chunk), (piece) =>
          "mark" in piece ? this.#marked(piece) : this.#publish(characters.push(piece)),
        ),
      );
    session.subscribe({
      opened: () => void pass(),
      data: pass,
      resized: (cols, rows) => this.#resized(cols, rows),
      end: (ending) => {
        void this.#publish(characters.flush());
        this.output.hasEnded = true;
        this.#sizeChoices.forgetPeople();
        this.driver.end();
        void this.screen.drawn.then(() => this.episodes.end());
        this.readers.end(ending);
      },
    });
    this.stored = session.ended.then(async ({ exit }) => {
      const time = clock.now();
      const isLong = history && this.output.seq > QUICK_REDRAW_BYTES;
      const [lastScreen] = await Promise.all([
        isLong ? this.#unlessSlow(this.#lastScreen()) : undefined,
        history && this.#unlessSlow(this.timeline.end(session.wasKilled ? null : exit.code)),
      ]);
      await history?.close(exit, time, { wasKilled: session.wasKilled, lastScreen });
      this.#isStored = true;
    });
  }

  get hasEnded(): boolean {
    return this.output.hasEnded;
  }

  get isInUse(): boolean {
    return !this.#isStored || !this.readers.isEmpty;
  }

  /** Roughly what its screen and its recent output hold in memory. */
  get weight(): number {
    const { seq } = this.output;
    return (
      SCREEN_BYTES.fixed + screenBytes(this.#size, Math.min(seq, SCROLLBACK_LINES)) + Math.min(seq, SCREEN_BYTES.output)
    );
  }

  /**
   * Resizes after the input so far. It is `busy` if the app has no memory left for a larger screen. A person's size
   * lasts until `leaves` fires.
   */
  async resize(size: Size, by: Actor, signal: AbortSignal, leaves: AbortSignal): Promise<void> {
    await this.#resize(size, by, signal);
    if (this.hasEnded) return;
    if (by.person) this.#sizeChoices.byPerson({ size, by }, leaves);
    else this.#sizeChoices.byDriver({ size, by });
  }

  /** Keeps the output so far, except for the cursor's line, out of the views that are drawn from now on. */
  async clear(): Promise<void> {
    this.#clearedAt = this.output.seq;
    this.#store.noteClear(this.session.id, this.#clearedAt);
    await this.screen.ask("noteClear");
  }

  async #resize(size: Size, by: Actor, signal: AbortSignal): Promise<void> {
    const resize = async (): Promise<void> => {
      await this.driver.input.resize(size.cols, size.rows, signal);
      this.timeline.resized(by, size);
    };
    return this.hasEnded ? resize() : this.#charge.resizing(size, resize);
  }

  /** Runs work that draws the history on a screen of its own, as soon as the app has memory for that. */
  redrawing<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    return this.#redraws.during(this.appId, this.#charge.peak, signal, work);
  }

  /** Frees the screen. */
  dispose(): Promise<void> {
    this.#isDisposed = true;
    this.pastScreens.dispose();
    this.#charge.release();
    return this.screen.dispose();
  }

  async kill(signal?: string, graceMs?: number): Promise<void> {
    if (this.#history) await this.session.kill(signal, graceMs);
    await this.stored;
  }

  /** Waits for the end, and rejects if the device broke. */
  async exit(signal: AbortSignal): Promise<Exit> {
    const { exit, error } = await this.session.untilEnded(signal);
    if (error) throw error;
    return exit;
  }

  async #lastScreen(): Promise<LastScreen> {
    const [snapshot, { keptRows }] = await Promise.all([this.screen.snapshot(), this.screen.ask("snapshotTop")]);
    return { ...snapshot, keptRows, end: this.output.seq };
  }

  /** Draws the output between two offsets on a new emulator, with a person's clear if that fell between them. */
  async #drawAgain(emulator: AskScreen, from: number, to: number): Promise<void> {
    const [store, { id }] = [this.#store, this.session];
    const clearedAt = this.#clearedAt ?? 0;
    if (from === 0 && (await drawLastScreen(store, id, emulator, to))) {
      // The last screen has every clear but one that came after the end.
      if (clearedAt === to) await emulator("noteClear");
      return;
    }
    const stops = from < clearedAt && clearedAt < to ? [clearedAt, to] : [to];
    let at = from;
    for (const stop of stops) {
      const reached = await redraw(store, id, emulator, at, stop);
      // Output that the store could not keep may still be in memory.
      if (reached < stop) await emulator("write", this.output.recent(reached, stop));
      if (stop === clearedAt) await emulator("noteClear");
      at = stop;
    }
  }

  #unlessSlow<Value>(taken: Promise<Value>): Promise<Value | undefined> {
    return untilAny([], (signal) =>
      Promise.race([taken, this.clock.pause(LAST_SCREEN_MS, signal).then(() => undefined)]),
    ).catch(() => undefined);
  }

  async #picture(): Promise<ViewPicture> {
    const { screen } = this;
    const at = this.output.seq;
    const asked = Promise.all([screen.snapshot(), screen.ask("commands"), screen.ask("snapshotTop")]);
    const [snapshot, commands, { keptRows, seam }] = await asked.catch((error) => {
      // A watcher does not keep an ended session's screen in memory. Opening its view again draws that from the store.
      throw this.#isDisposed ? new RpcError("closed", "The session's screen was freed", { canReopen: true }) : error;
    });
    const { cols, rows } = snapshot;
    const windowsBuild = this.provider?.windowsBuild;
    return { ...snapshot, commands, windowsBuild, keptRows, seam: seam && { ...seam, at, cols, rows } };
  }

  /** Charges for each size that a stored history gives its screen, since the store lists only one of them. */
  #charging(emulator: AskScreen): AskScreen {
    return (async (...question: Parameters<AskScreen>) => {
      if (question[0] === "resize") {
        const [, cols, rows] = question as unknown as ["resize", number, number];
        this.#charge.cover({ cols, rows });
        this.#size = { cols, rows };
      }
      return Reflect.apply(emulator, undefined, question);
    }) as AskScreen;
  }

  #marked({ mark, secret }: PlacedMark): void {
    void ignorable(this.screen.ask("noteMark", mark));
    this.timeline.marked(mark, secret);
    this.readers.marked(mark);
    if (mark.type === "folder") this.folderChanges.emit();
  }

  #resized(cols: number, rows: number): void {
    this.#size = { cols, rows };
    this.#charge.resized(this.#size);
    this.driver.resize(cols, rows);
    this.#history?.resized(cols, rows, this.clock.now());
    this.readers.resized(cols, rows);
  }

  #publish(bytes: Uint8Array): Promise<unknown> | undefined {
    if (bytes.length === 0) return undefined;
    this.output.append(bytes);
    // Write to the screen first, so that its answers always cover all the output that a follower has been sent.
    const drawn = this.driver.output(bytes);
    return Promise.all([drawn, this.#history?.append(bytes, this.clock.now()), ...this.readers.data(bytes)]);
  }
}

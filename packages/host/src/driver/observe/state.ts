import type { Channel, Inspection, SessionState } from "@pstdio/contract";
import { ignorable, pause } from "@pstdio/rpc/internal/async";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import type { Session } from "../../session/session.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Times } from "./settle.ts";

/** Longer than any spinner's frame. */
const STILL_MS = 300;
/** Silent work may have ended this instant, and a program that limits its frame rate draws the result this much later. */
const REDRAW_LAG_MS = 50;
/** A look is not atomic and a runtime's housekeeping comes and goes, so it takes two calm ones in a row out of these. */
const LOOKS = 6;
const LOOK_GAP_MS = 2;
/** Where only marks tell, time for the mark of a command that was just entered to arrive. */
const MARK_LAG_MS = 100;
/** A process's age is known only to the kernel's tick. */
const AGE_SLACK_MS = 20;
/** Polling starts at the first rate after any input or output, and slows to the second. */
const POLL_MS = { fastest: 10, slowest: 250 };

type Observed = { session: Session; screen: LiveScreen; input: { hasInput: boolean; times: Times } };
type Waiting = SessionState["waiting"];

/** Tells whether a driven program is waiting for input. It looks only while somebody asks. */
export class StateWatch {
  readonly #driven: Observed;
  #next: Promise<SessionState> | undefined;
  /** The context of the menu last answered, for as long as it is seen to stay on the screen. */
  #answered: string | undefined;

  constructor(driven: Observed) {
    this.#driven = driven;
  }

  async now(): Promise<SessionState> {
    const { channel } = this.#driven.session;
    const waiting = channel ? await this.#judge(channel) : "unsupported";
    // The program may have exited during the looks.
    const live = this.#driven.session.channel;
    const answer = live ? waiting : "unsupported";
    return { busy: answer !== true, foregroundProcess: live?.foreground?.()?.name ?? null, waiting: answer };
  }

  /** The state at the next poll, which all who wait share. */
  next(): Promise<SessionState> {
    this.#next ??= (async () => {
      const began = performance.now();
      const delay = (): number => Math.min(this.#driven.input.times.quietMs / 10, POLL_MS.slowest);
      do await pause(POLL_MS.fastest);
      while (performance.now() - began < delay() && !this.#driven.session.hasEnded);
      this.#next = undefined;
      return this.now();
    })();
    return this.#next;
  }

  /** The menu that the program is waiting on at this instant. */
  async liveMenu(): Promise<ShownMenu | null> {
    const { screen, session } = this.#driven;
    const menu = await screen.ask("prompt");
    if (menu && menu.context === this.#answered) return null;
    this.#answered = undefined;
    if (!menu || session.hasEnded) return null;
    const look = session.channel?.inspect?.();
    // Arrow keys cannot reach a program that is handed whole lines.
    return look?.reading === "no" || (look?.isCanonical && menu.kind === "arrows") ? null : menu;
  }

  /** Watches the output, so that the same menu counts as new when it comes back, even if nobody looked in between. */
  rememberAnswered(context: string): void {
    this.#answered = context;
    let isLookDue = false;
    const look = async (): Promise<void> => {
      isLookDue = true;
      await pause(POLL_MS.fastest);
      isLookDue = false;
      await this.liveMenu();
      if (this.#answered !== context) stop();
    };
    const stop = this.#driven.session.subscribe({ data: () => void (isLookDue || ignorable(look())) });
  }

  async #judge(channel: Channel, isConfirming = false): Promise<Waiting> {
    if (!channel.inspect) return this.#byMarks(channel);
    const { input, session } = this.#driven;
    let calm = 0;
    for (let looks = 0; looks < LOOKS; looks++) {
      if (looks > 0) await pause(LOOK_GAP_MS);
      // In this order: input that is read after the first check leaves its reader running for the second.
      if (input.hasInput || channel.hasUnreadInput?.()) return false;
      const look = channel.inspect();
      if (!look) return "unsupported";
      if (look.reading === "no" && !look.isRunning) break;
      calm = look.isRunning ? 0 : calm + 1;
      // A caller who hears `true` reads the screen next, so all that came before must be on it.
      if (calm < 2 || look.hasUnreadOutput || session.isOutputHeld) continue;
      if (look.reading === "blocked" && !look.hasTimeout) return true;
      const waiting = await this.#byScreen(look);
      if (waiting !== true || isConfirming) return waiting;
      await pause(REDRAW_LAG_MS);
      return this.#judge(channel, true);
    }
    return false;
  }

  #byMarks(channel: Channel): Waiting {
    const { input, session } = this.#driven;
    const [mark, foreground] = [session.marks.latest, channel.foreground?.()];
    if (!mark || !foreground) return "unsupported";
    const isTyping = input.hasInput || channel.hasUnreadInput?.() || input.times.sinceInputMs < MARK_LAG_MS;
    return mark.kind === "prompt" && !foreground.isJob && !isTyping;
  }

  /** For a program that watches its terminal even as it works. */
  async #byScreen({ reading, childAgeMs = Infinity }: Inspection): Promise<Waiting> {
    const driven = this.#driven;
    const { times } = driven.input;
    const isAtWork = (): boolean => times.quietMs < STILL_MS || driven.input.hasInput;
    // A child from before the last Enter that is asleep in its own event loop is a server, and not this turn's work.
    if (isAtWork() || childAgeMs <= times.sinceEnterMs + AGE_SLACK_MS) return false;
    if (reading === "blocked") return true;
    const hasPlace = (await driven.screen.ask("showsInputPlace")) || (await this.liveMenu()) !== null;
    if (isAtWork()) return false;
    return hasPlace || "unsupported";
  }
}

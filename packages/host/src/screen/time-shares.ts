import { nextTurn, pause } from "@pstdio/plumbing/async";
import { realPerformance } from "../clock.ts";
import type { Steps } from "./steps.ts";

/** How long one screen may have the thread before the others, and the event loop, get a turn. */
const TURN_MS = 1;
/**
 * A turn this long was one step that could not be cut, such as the resize of a huge screen. Its app then rests for as
 * long again. Another app's call asks several questions in a row, and would otherwise wait for such a step at each.
 */
const LONG_TURN_MS = 5;
/** An app rests only if another has used the thread this recently. */
const RECENT_MS = 1000;

/** One screen's place in the queue. */
export interface Sharer {
  readonly app: string;
  /** Whether a single step may take long. A long turn of any other screen is put down to a busy machine. */
  isHuge(): boolean;
  /** Called each time that the screen starts or resumes its work. */
  onTurn?: (() => void) | undefined;
}

interface Job {
  steps: Steps<unknown>;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Members take turns by the time that they have used. Time spent idle is not saved up, and debts are not forgiven. */
class Rota<Member> {
  readonly #usedMs = new Map<Member, number>();
  /** What the member that went last had used when its turn began. */
  #floorMs = 0;

  next(waiting: Iterable<Member>): Member | undefined {
    let [next, least]: [Member | undefined, number] = [undefined, Infinity];
    for (const member of waiting) {
      const used = this.#usedMs.get(member) ?? 0;
      if (used < least) [next, least] = [member, used];
    }
    return next;
  }

  charge(member: Member, ms: number): void {
    this.#floorMs = Math.max(this.#floorMs, this.#usedMs.get(member) ?? 0);
    this.#usedMs.set(member, this.#floorMs + ms);
  }

  forget(member: Member): void {
    this.#usedMs.delete(member);
  }
}

interface App {
  screens: Set<Sharer>;
  waiting: Map<Sharer, Job[]>;
  rota: Rota<Sharer>;
}

/** Shares a thread's time equally between apps, and each app's part equally between its screens. */
export class TimeShares {
  readonly #apps = new Map<string, App>();
  readonly #rota = new Rota<App>();
  readonly #waiting = new Set<App>();
  readonly #resting = new Set<App>();
  /** The app that had the last turn, and when a different one last had a turn. */
  #last: { app?: App; otherAt: number } = { otherAt: -Infinity };
  /** Time worked since the event loop last had a turn. */
  #busyMs = 0;
  #isWorking = false;

  /** A screen's jobs are done in the order given. */
  run<Result>(screen: Sharer, steps: Steps<Result>): Promise<Result> {
    const app = this.#apps.get(screen.app) ?? { screens: new Set(), waiting: new Map(), rota: new Rota() };
    this.#apps.set(screen.app, app);
    app.screens.add(screen);
    const jobs = app.waiting.get(screen) ?? [];
    app.waiting.set(screen, jobs);
    return new Promise((resolve, reject) => {
      jobs.push({ steps, resolve, reject });
      this.#wake(app);
    });
  }

  /** For a screen that will have no more jobs. */
  forget(screen: Sharer): void {
    const app = this.#apps.get(screen.app);
    if (!app) return;
    app.screens.delete(screen);
    app.rota.forget(screen);
    if (app.screens.size > 0) return;
    this.#apps.delete(screen.app);
    this.#rota.forget(app);
  }

  #wake(app: App): void {
    if (app.waiting.size === 0 || this.#resting.has(app)) return;
    this.#waiting.add(app);
    if (this.#isWorking) return;
    this.#isWorking = true;
    void Promise.resolve().then(() => this.#work());
  }

  async #work(): Promise<void> {
    for (let app = this.#rota.next(this.#waiting); app; app = this.#rota.next(this.#waiting)) {
      const screen = app.rota.next(app.waiting.keys()) as Sharer;
      // Answers are sent from the event loop, so those that are ready go before a step that may be long.
      if (this.#busyMs >= TURN_MS || (this.#busyMs > 0 && screen.isHuge())) {
        await nextTurn();
        this.#busyMs = 0;
      } else this.#giveTurn(app, screen);
    }
    this.#isWorking = false;
  }

  #giveTurn(app: App, screen: Sharer): void {
    const jobs = app.waiting.get(screen) as Job[];
    const wasHuge = screen.isHuge();
    const began = realPerformance.now();
    screen.onTurn?.();
    if (advance(jobs[0] as Job, began + TURN_MS)) jobs.shift();
    const ms = realPerformance.now() - began;
    this.#busyMs += ms;
    this.#rota.charge(app, ms);
    app.rota.charge(screen, ms);
    if (jobs.length === 0) app.waiting.delete(screen);
    if (app.waiting.size === 0) this.#waiting.delete(app);
    if (this.#last.app !== app) this.#last = { app, otherAt: this.#last.app ? began : -Infinity };
    const isShared = began - this.#last.otherAt < RECENT_MS;
    if (ms > LONG_TURN_MS && isShared && (wasHuge || screen.isHuge())) void this.#rest(app, Math.min(ms, RECENT_MS));
  }

  async #rest(app: App, ms: number): Promise<void> {
    this.#waiting.delete(app);
    this.#resting.add(app);
    await pause(ms);
    this.#resting.delete(app);
    this.#wake(app);
  }
}

/** Works on a job until a time, and tells whether it has ended. */
function advance({ steps, resolve, reject }: Job, until: number): boolean {
  try {
    let step = steps.next();
    while (!step.done && realPerformance.now() < until) step = steps.next();
    if (step.done) resolve(step.value);
    return step.done === true;
  } catch (error) {
    reject(error);
    return true;
  }
}

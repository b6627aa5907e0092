import type { CommandMark, Exit } from "@pstdio/contract";
import { callHandler, Handlers } from "@pstdio/plumbing/async";
import { Backlog } from "@pstdio/terminal-rules/session";
import type { BridgeEvent } from "./guest-host.ts";

/** How many errors are kept for the first error handler. The first few name the cause, and the rest repeat it. */
const UNCLAIMED_ERRORS = 16;

/** Passes one session's events to an app's handlers, and keeps those that arrive before a handler is added. */
export class SessionEvents {
  readonly #data = new Handlers<[Uint8Array]>();
  readonly #titles = new Handlers<[string]>();
  readonly #activity = new Handlers<[boolean]>();
  readonly #jobs = new Handlers<[string | null]>();
  readonly #marks = new Handlers<[CommandMark]>();
  readonly #errors = new Handlers<[{ message: string }]>();
  readonly #exits = new Handlers<[Exit]>();
  readonly #backlog = new Backlog();
  readonly #unclaimedErrors: { message: string }[] = [];
  #title: string | undefined;
  #folder: CommandMark | undefined;
  #isActive = true;
  #job: string | null = null;
  #exit: Exit | undefined;

  get hasExited(): boolean {
    return this.#exit !== undefined;
  }

  deliver(event: BridgeEvent): Promise<unknown> | undefined {
    switch (event.kind) {
      case "data":
        if (this.#data.size > 0) return this.#data.emit(event.chunk);
        this.#backlog.push(event.chunk);
        break;
      case "title":
        this.#title = event.title;
        this.#titles.emit(event.title);
        break;
      case "activity":
        this.#setActive(event.active);
        break;
      case "job":
        this.#job = event.name;
        this.#jobs.emit(event.name);
        break;
      case "mark":
        if (event.mark.type === "folder") this.#folder = event.mark;
        this.#marks.emit(event.mark);
        break;
      case "error": {
        const error = { message: event.message };
        if (this.#errors.size > 0) this.#errors.emit(error);
        else if (this.#unclaimedErrors.length < UNCLAIMED_ERRORS) this.#unclaimedErrors.push(error);
        break;
      }
      case "exit":
        if (this.#exit) break;
        this.#exit = { code: event.code, signal: event.signal };
        this.#setActive(false);
        this.#exits.emit(this.#exit);
        break;
    }
    return undefined;
  }

  onData(handler: (chunk: Uint8Array) => unknown): () => void {
    const unsubscribe = this.#data.add(handler);
    for (const event of this.#backlog.claim()) this.deliver(event);
    return unsubscribe;
  }

  onTitle(handler: (title: string) => void): () => void {
    if (this.#title !== undefined) callHandler(handler, this.#title);
    return this.#titles.add(handler);
  }

  onActivity(handler: (active: boolean) => void): () => void {
    callHandler(handler, this.#isActive);
    return this.#activity.add(handler);
  }

  onBackgroundJob(handler: (name: string | null) => void): () => void {
    callHandler(handler, this.#job);
    return this.#jobs.add(handler);
  }

  onMark(handler: (mark: CommandMark) => void): () => void {
    if (this.#folder) callHandler(handler, this.#folder);
    return this.#marks.add(handler);
  }

  #setActive(active: boolean): void {
    if (active === this.#isActive) return;
    this.#isActive = active;
    this.#activity.emit(active);
  }

  onError(handler: (error: { message: string }) => void): () => void {
    for (const error of this.#unclaimedErrors.splice(0)) callHandler(handler, error);
    return this.#errors.add(handler);
  }

  onExit(handler: (exit: Exit) => void): () => void {
    const exit = this.#exit;
    if (!exit) return this.#exits.add(handler);
    const late = new Handlers<[Exit]>();
    const unsubscribe = late.add(handler);
    // A data handler added on the caller's next line must still get the output first.
    if (this.#backlog.isEmpty) late.emit(exit);
    else queueMicrotask(() => late.emit(exit));
    return unsubscribe;
  }
}

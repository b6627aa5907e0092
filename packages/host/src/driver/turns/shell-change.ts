import { RpcError } from "@pstdio/rpc";
import type { ShellMarks } from "../../session/shell-marks.ts";

/** Stands for one guest's connection. */
export type Caller = object;

/** A command whose last statement ends the shell. */
const LEAVES_SHELL = /(?:^|[;&\n])\s*(?:exit|logout)(?:\s+\S+)?\s*;?\s*$/;

/**
 * Notices when an adopted shell goes although the caller did not run `exit`, as when ssh drops. The caller's next
 * command would otherwise run in the outer shell, perhaps on another machine.
 *
 * Each caller that has used that shell is told once. So is the first caller to come, since a program such as the command
 * line connects anew for each command.
 */
export class ShellChange {
  readonly #marks: ShellMarks;
  /** The secret of the shell that each caller last used. */
  readonly #used = new WeakMap<Caller, string | undefined>();
  /** Whether a shell has gone, and no caller has been told yet. */
  #isPending = false;
  /** The caller whose `exit` is the command that is running. */
  #leaver: Caller | undefined;
  /** The same for the command before the latest prompt. Fish marks one more prompt before it exits. */
  #lastLeaver: Caller | undefined;

  constructor(marks: ShellMarks) {
    this.#marks = marks;
    marks.words.add((word) => {
      if (word === "exiting") this.#leaver ??= this.#lastLeaver;
    });
    marks.departures.add((count) => {
      // One `exit` accounts for only one shell.
      if (this.#leaver && count === 1) this.#used.set(this.#leaver, marks.secret);
      else this.#isPending = true;
      this.#leaver = undefined;
    });
    marks.handlers.add(({ kind }) => {
      if (kind !== "prompt") return;
      // The shell has stayed, as it does when it has stopped jobs.
      this.#lastLeaver = this.#leaver;
      this.#leaver = undefined;
    });
  }

  /** Whether an adopted shell has gone, and this caller is yet to be told. */
  isPendingFor(caller: Caller | undefined): boolean {
    const used = caller && this.#used.get(caller);
    return this.#isPending || (used !== undefined && !this.#marks.hasShell(used));
  }

  /** Notes the input that is about to be handed to the shell. Only a `run` names its caller. */
  noteCommand(command: string, caller: Caller | undefined): void {
    if (caller) this.#used.set(caller, this.#marks.secret);
    this.#leaver = LEAVES_SHELL.test(command) ? caller : undefined;
  }

  /** Notes that the caller knows which shell is there now. */
  noteKnown(caller: Caller | undefined): void {
    if (caller) this.#used.set(caller, this.#marks.secret);
    this.#isPending = false;
  }

  /** Throws if a change is pending for this caller. */
  check(caller: Caller | undefined): void {
    if (!this.isPendingFor(caller)) return;
    this.noteKnown(caller);
    const problem = "Nothing was run, because the adopted shell has gone, as when ssh drops";
    const message = `${problem}. The next command goes to the shell that is there now`;
    throw new RpcError("unavailable", message, undefined, "shell-changed");
  }
}

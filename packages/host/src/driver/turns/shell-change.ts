import { RpcError } from "@pstdio/rpc";
import type { ShellMarks } from "../../session/shell-marks.ts";

/** A command whose last statement ends the shell. */
const LEAVES_SHELL = /(?:^|[;&\n])\s*(?:exit|logout)(?:\s+\S+)?\s*;?\s*$/;

/**
 * Notices when an adopted shell goes although the caller did not run `exit`, as when ssh drops. The caller's next
 * command would otherwise run in the outer shell, perhaps on another machine.
 */
export class ShellChange {
  #isPending = false;
  /** Whether the command that is running is the caller's own `exit`. */
  #isLeaving = false;
  /** The same for the command before the latest prompt. Fish marks one more prompt before it exits. */
  #wasLeaving = false;

  constructor(marks: ShellMarks) {
    marks.words.add((word) => {
      this.#isLeaving ||= word === "exiting" && this.#wasLeaving;
    });
    marks.departures.add((count) => {
      // One `exit` accounts for only one shell.
      this.#isPending ||= count > 1 || !this.#isLeaving;
      this.#isLeaving = false;
    });
    marks.handlers.add(({ kind }) => {
      if (kind !== "prompt") return;
      // The shell has stayed, as it does when it has stopped jobs.
      this.#wasLeaving = this.#isLeaving;
      this.#isLeaving = false;
    });
  }

  /** Whether an adopted shell has gone, and no caller has been told yet. */
  get isPending(): boolean {
    return this.#isPending;
  }

  /** Notes the input that is about to be handed to the shell. */
  noteCommand(command: string, isRun: boolean): void {
    this.#isLeaving = isRun && LEAVES_SHELL.test(command);
  }

  forget(): void {
    this.#isPending = false;
    this.#isLeaving = false;
  }

  /** Throws if a change is pending. Only one caller is told of each. */
  check(): void {
    if (!this.#isPending) return;
    this.#isPending = false;
    const problem = "Nothing was run, because the adopted shell has gone, as when ssh drops";
    const message = `${problem}. The next command goes to the shell that held it`;
    throw new RpcError("unavailable", message, undefined, "shell-changed");
  }
}

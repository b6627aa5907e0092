import { type Approver, type Grant, MAX_ALLOWED_WORD_CHARS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Clock } from "../clock.ts";
import type { Logger } from "../logger.ts";
import type { Share } from "../share.ts";
import type { AllowedList, AllowedStore, AllowedWord } from "./allowed.ts";
import { type Command, commandText, isRelativePath, wordsOf } from "./command.ts";
import { PendingApprovals } from "./pending.ts";

/**
 * `"covered"` means that no person saw the command, so each of its words must run as the external program of that name.
 */
export type Verdict = "covered" | "approved" | "denied";

/** The guest that wants to run a command. */
export interface Asker {
  readonly grant: Omit<Grant, "capabilities">;
  /** Throws if the guest does not hold the capability now. */
  require(capability: "terminal"): void;
}

interface ApprovalsOptions {
  approver: Approver | undefined;
  allowed: AllowedStore;
  clock: Clock;
  logger: Logger;
  trustsEveryCommand: boolean;
  /** Bounds the approvals that each app may have waiting. */
  share: Share;
}

/** Decides whether a command may run, asking the user when it must. */
export class Approvals {
  readonly pending: PendingApprovals;
  readonly allowed: AllowedList;
  readonly #options: ApprovalsOptions;
  readonly #operators = new Set<() => boolean>();

  constructor(options: ApprovalsOptions) {
    if (options.approver !== undefined && typeof options.approver !== "function") {
      throw new RpcError("invalid", "approver must be a function");
    }
    this.#options = options;
    this.allowed = options.allowed;
    this.pending = new PendingApprovals(options.clock, options.approver, options.share);
  }

  /** Counts a guest as someone who can be asked, for as long as it is an operator and its connection is open. */
  addOperator(isOperator: () => boolean, closed: Promise<unknown>): void {
    this.#operators.add(isOperator);
    void closed.then(() => this.#operators.delete(isOperator));
  }

  /** Whether the guests are hosts, or the user's own code, which have asked for any approval themselves. */
  get trustsEveryCommand(): boolean {
    return this.#options.trustsEveryCommand;
  }

  get hasOperator(): boolean {
    return [...this.#operators].some((isOperator) => isOperator());
  }

  async approve(asker: Asker, request: Command, signal: AbortSignal): Promise<Verdict> {
    asker.require("terminal");
    signal.throwIfAborted();
    const { allowed, approver, trustsEveryCommand } = this.#options;
    if (trustsEveryCommand) return "approved";

    const { appId, appName = appId, headless, terminalCommandPrefixes = [] } = asker.grant;
    const words = wordsOf(request);
    const undeclared = [...new Set(words)].filter((word) => !terminalCommandPrefixes.includes(word));
    if (words && undeclared.length === 0) return "covered";
    const canAsk = approver !== undefined || this.hasOperator;
    if (headless || !canAsk)
      throw nobodyToAsk(headless ? "the app is headless" : "the host has no approver", request, undeclared[0]);

    const device = request.provider.id;
    // A relative path names a different file in each folder, so it cannot be allowed once and for all.
    const isStorable = device !== undefined && !undeclared.some((word) => isRelativePath(word, request.provider));
    const firstMissing = (): string | undefined =>
      undeclared.find((word) => !isStorable || !allowed.has({ appId, device, word }));
    const word = firstMissing();
    if (words && word === undefined) return "covered";

    const canStore = isStorable && word !== undefined && word.length <= MAX_ALLOWED_WORD_CHARS;
    const command = commandText(request);
    const outcome = await this.pending.ask(
      {
        appId,
        appName,
        capability: "terminal",
        what: command,
        why: words
          ? "It runs a program that this app has not been allowed to run."
          : "It does more than run plain commands, so it needs approval every time.",
        command,
        cwd: request.cwd ?? null,
        word: canStore ? word : null,
      },
      () => words !== null && firstMissing() === undefined,
      signal,
    );
    // Do not store the name of a missing program, or whatever is later installed under that name would run without
    // asking.
    const isForGood = outcome === "always" && canStore && ((await request.provider.hasProgram?.(word)) ?? true);
    signal.throwIfAborted();
    asker.require("terminal");
    if (outcome === "deny") return "denied";
    // Store the word that the user was shown, even if the allowed list has changed since.
    if (isForGood) this.#remember({ appId, device, word });
    return outcome === "covered" ? "covered" : "approved";
  }

  #remember(entry: AllowedWord): void {
    try {
      this.#options.allowed.add(entry);
    } catch (error) {
      this.#options.logger.error(`Could not store an "always", so it counts as "once": ${messageOf(error)}`);
    }
    this.pending.settleCovered(entry.appId);
  }
}

function nobodyToAsk(reason: string, request: Command, missing: string | undefined): RpcError {
  const [first = ""] = "command" in request ? request.command : request.line.trim().split(/\s/, 1);
  const word = JSON.stringify((missing ?? first).slice(0, MAX_ALLOWED_WORD_CHARS));
  const problem =
    missing === undefined
      ? `This ${word} command needs approval, as terminalCommandPrefixes covers only plain commands with no env`
      : `${word} is not in the app's terminalCommandPrefixes (each entry is a single word)`;
  return new RpcError("denied", `${problem}, and nobody can be asked: ${reason}`);
}

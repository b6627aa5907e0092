import { mkdirSync, watch, writeFileSync } from "node:fs";
import { readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Logger } from "@pstdio/host";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { ifMissing, throwIfShortage } from "./missing.ts";
import { encodeStatus, isHeld, readSummary, STATUS_FILE, type Summary } from "./summary.ts";

const SESSION_ID = /^[0-9a-f]{24}$/;
const REMOVED_NAME = /^[0-9a-f]{24}\.removed$/;

/** A summary takes a few small synchronous reads. Reading this many blocks the event loop for a few milliseconds. */
const SUMMARIES_PER_TURN = 32;

/** This many problems are remembered, so that each is logged only once. */
const MAX_REPORTED = 10_000;

/** Finds, watches and removes the folders of stored sessions, whichever process wrote them. */
export class SessionFolders {
  readonly #root: string;
  readonly #logger: Logger | undefined;
  readonly #reported = new Set<string>();

  constructor(root: string, logger: Logger | undefined) {
    this.#root = root;
    this.#logger = logger;
  }

  pathOf(id: string): string {
    return join(this.#root, id);
  }

  report(id: string, problem: string): void {
    const line = `Stored session ${this.pathOf(id)}: ${problem}`;
    if (this.#reported.has(line)) return;
    if (this.#reported.size >= MAX_REPORTED) this.#reported.clear();
    this.#reported.add(line);
    this.#logger?.warn(line);
  }

  summary(id: string): Summary | undefined {
    if (!SESSION_ID.test(id)) return undefined;
    try {
      return readSummary(id, this.pathOf(id), (problem) => this.report(id, problem));
    } catch (error) {
      throwIfShortage(error);
      this.report(id, `it is left out, because ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Stores a person's clear in the status of a session that no longer has a writer. */
  noteClear(id: string, clearedAt: number): void {
    try {
      const summary = this.summary(id);
      if (!summary || summary.session.isHeld) return;
      const status = encodeStatus({ ...summary, session: { ...summary.session, clearedAt } });
      writeFileSync(join(this.pathOf(id), STATUS_FILE), status, { flag: "r+" });
    } catch (error) {
      this.report(id, `its clear could not be stored: ${messageOf(error)}`);
    }
  }

  /**
   * Lists every session that can be opened. What a list shows of a session is final at its exit, so its summary is kept
   * in `exited` for the caller's next listing. A summary that `known` returns is not read from disk either.
   */
  async summaries(exited: Map<string, Summary>, known?: (id: string) => Summary | undefined): Promise<Summary[]> {
    const names = new Set(await readdir(this.#root).catch(ifMissing));
    for (const id of exited.keys()) if (!names.has(id)) exited.delete(id);
    const summaries: Summary[] = [];
    let reads = 0;
    for (const name of names) {
      if (REMOVED_NAME.test(name)) await this.#erase(name).catch((error) => this.report(name, messageOf(error)));
      let summary = known?.(name) ?? exited.get(name);
      if (!summary) {
        if (++reads % SUMMARIES_PER_TURN === 0) await setImmediate();
        summary = this.summary(name);
        if (summary?.session.exit) exited.set(name, summary);
      }
      if (summary) summaries.push(summary);
    }
    return summaries;
  }

  /**
   * Calls `onChange` with the id of each session whose folder appears or disappears. It returns a function that stops
   * watching.
   */
  watch(onChange: (id: string) => void): () => void {
    mkdirSync(this.#root, { recursive: true, mode: 0o700 });
    const watcher = watch(
      this.#root,
      { persistent: false },
      (_, name) => name && SESSION_ID.test(name) && onChange(name),
    );
    watcher.on("error", (error) => this.#logger?.warn(`${this.#root} can no longer be watched: ${messageOf(error)}`));
    return () => watcher.close();
  }

  /**
   * Renames the folder first, so that the session disappears in one step. If the process then dies, the next listing
   * erases the files.
   */
  async remove(id: string): Promise<void> {
    if (!SESSION_ID.test(id)) return;
    if (isHeld(this.pathOf(id))) throw stillHeld(id);
    await rename(this.pathOf(id), this.pathOf(`${id}.removed`)).catch(ifMissing);
    await this.#erase(`${id}.removed`);
  }

  #erase(name: string): Promise<void> {
    return rm(this.pathOf(name), { recursive: true, force: true });
  }
}

export function stillHeld(id: string): RpcError {
  return new RpcError("busy", `Session ${id} is held by a running host; end it there first`, undefined, "elsewhere");
}

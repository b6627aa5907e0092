import { createHash, randomInt } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ExecRecord } from "@pstdio/contract";
import { execRecord } from "@pstdio/contract/schemas";
import type { Logger } from "@pstdio/host";
import type { ExecLog } from "@pstdio/host/internal";
import { messageOf } from "@pstdio/plumbing/errors";
import { encodeJson, fileBytesFor, numbersIn, readJson } from "./json-records.ts";
import { unlessMissing } from "./missing.ts";
import { EXEC } from "./records.ts";

const APP_KEY = /^[0-9a-f]{24}$/;
const keyOf = (appId: string): string => createHash("sha256").update(appId).digest("hex").slice(0, 24);

/**
 * Each app's exec history, in a folder of its own. Hosts need no lock to share it: each record is one write to a file
 * that is opened for appending, and has a random key.
 */
export class ExecFiles implements ExecLog {
  readonly #root: string;
  readonly #cap: number;
  readonly #logger: Logger | undefined;
  readonly #onGrowth: (appId: string, bytes: number) => void;
  readonly #reported = new Set<string>();

  constructor(root: string, cap: number, logger: Logger | undefined, onGrowth: (appId: string, bytes: number) => void) {
    this.#root = root;
    this.#cap = cap;
    this.#logger = logger;
    this.#onGrowth = onGrowth;
  }

  add(record: ExecRecord): ReturnType<ExecLog["add"]> {
    const [app, key] = [keyOf(record.appId), randomInt(2 ** 47)];
    let path: string | undefined;
    const append = (value: ExecRecord): void => {
      try {
        // The command may have outlasted its file.
        if (path && !existsSync(path)) return;
        path ??= this.#fileWithRoom(app);
        const bytes = encodeJson(app, EXEC, key, value);
        appendFileSync(path, bytes, { mode: 0o600 });
        this.#onGrowth(record.appId, bytes.length / 2);
      } catch (error) {
        this.#report(`a command could not be recorded (${Object(error).code ?? messageOf(error)})`);
      }
    };
    append(record);
    return (ending) => append({ ...record, ...ending });
  }

  async read(appId: string | undefined, after = ""): ReturnType<ExecLog["read"]> {
    const all = (): string[] =>
      (unlessMissing(() => readdirSync(this.#root)) ?? []).filter((name) => APP_KEY.test(name));
    const [fromApp = "", fromNumber] = after.split("-");
    const files = (appId === undefined ? all().sort() : [keyOf(appId)])
      .filter((app) => app >= fromApp)
      .flatMap((app) => this.#numbersOf(app).map((number) => ({ app, number })));
    const [file, next] = files.filter(({ app, number }) => app > fromApp || number >= Number(fromNumber));
    if (!file) return { records: [] };
    const source = { id: file.app, path: this.#pathOf(file.app, file.number), kind: EXEC, schema: execRecord };
    const { values } = await readJson<ExecRecord>(source, (problem) => this.#report(problem));
    return { records: [...values.values()], ...(next && { next: `${next.app}-${next.number}` }) };
  }

  /** What an app's records count towards its cap, which is half the size of their files. */
  weightOf(appId: string): number {
    const app = keyOf(appId);
    return this.#numbersOf(app).reduce((sum, number) => sum + this.#sizeOf(app, number) / 2, 0);
  }

  #numbersOf(app: string): number[] {
    return numbersIn(join(this.#root, app), "execs");
  }

  #pathOf(app: string, number: number): string {
    return join(this.#root, app, `${number}.execs`);
  }

  #sizeOf(app: string, number: number): number {
    return statSync(this.#pathOf(app, number), { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Each time that a file is full, the oldest ones that are over the cap go. */
  #fileWithRoom(app: string): string {
    const numbers = this.#numbersOf(app);
    const last = numbers.at(-1);
    if (last !== undefined && this.#sizeOf(app, last) < fileBytesFor(this.#cap)) return this.#pathOf(app, last);
    mkdirSync(join(this.#root, app), { recursive: true, mode: 0o700 });
    let weight = fileBytesFor(this.#cap);
    for (const number of numbers.reverse()) {
      weight += this.#sizeOf(app, number) / 2;
      if (weight > this.#cap) rmSync(this.#pathOf(app, number), { force: true });
    }
    return this.#pathOf(app, (last ?? -1) + 1);
  }

  #report(problem: string): void {
    if (!this.#reported.has(problem)) this.#logger?.warn(`The exec history in ${this.#root}: ${problem}`);
    this.#reported.add(problem);
  }
}

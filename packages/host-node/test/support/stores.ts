import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { onTestFinished } from "vitest";
import { fileStore } from "../../src/state/store.ts";
import { localHost } from "./local-sessions.ts";

export const exited = { code: 0, signal: null };
export const idOf = (number) => number.toString(16).padStart(24, "0");

/** A logger that keeps its lines, each after its level. */
export function keptLog() {
  const lines = [];
  const keep = (level) => (line) => void lines.push(`${level}: ${line}`);
  return { lines, logger: { info: keep("info"), warn: keep("warn"), error: keep("error") } };
}

export function segmentFiles(stateDir, id) {
  const folder = join(stateDir, "sessions", id);
  const names = readdirSync(folder).filter((name) => name.endsWith(".log"));
  return names.sort().map((name) => join(folder, name));
}

/** A store of its own on `stateDir`, as another host would have. Sessions go by number. */
export function storeOn(stateDir, caps = {}) {
  const { lines, logger } = keptLog();
  const store = fileStore(stateDir, { caps, logger });

  function start(number, facts = {}) {
    const usual = { appId: "app", device: "local", command: "secret-command", cwd: null, cols: 80, rows: 24 };
    const history = store.create({ id: idOf(number), createdAt: number, ...usual, ...facts });
    onTestFinished(() => history.close(exited, number));
    return history;
  }

  /** A session that has ended, with one record for each chunk. */
  async function record(number, chunks, facts = {}) {
    const history = start(number, facts);
    for (const [index, chunk] of chunks.entries()) history.append(Buffer.from(chunk), number + index);
    await history.close(exited, number + chunks.length);
  }

  /** Every page that has output. */
  async function pages(number, limits = { maxBytes: 1e6, maxEntries: 1e4 }, since = 0) {
    const found = [];
    for (let next = since; ; ) {
      const page = await store.read(idOf(number), next, limits);
      const bytes = Buffer.concat(page.entries.flatMap((entry) => entry.bytes ?? []));
      if (bytes.length === 0) return found;
      found.push({ ...page, bytes });
      next = page.start + bytes.length;
    }
  }

  const texts = async (number) => (await pages(number)).map(({ start, bytes }) => [start, bytes.toString()]);
  const listed = async () => (await store.list()).map(({ id }) => Number.parseInt(id, 16)).sort((a, b) => a - b);
  return { store, lines, start, record, pages, texts, listed };
}

/** A host on `stateDir` and one app's client. */
export function appOn(stateDir, options = {}) {
  const { lines, logger } = keptLog();
  const host = localHost({ stateDir, logger, approver: () => "once", ...options });
  const { terminal } = createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer);
  const output = async (id) => Buffer.from((await terminal.attachSession(id)).output, "base64").toString();
  return { host, terminal, lines, output };
}

/** The same for the body of a built host's script, as `host`, `terminal` and `lines`. */
export const builtAppOn = (stateDir) => `
  const { createTerminalClient } = await import("@pstdio/sdk/terminal");
  const lines = [];
  const keep = (line) => lines.push(line);
  const logger = { info() {}, warn: keep, error: keep };
  const host = createNodeHost({ stateDir: ${JSON.stringify(stateDir)}, logger, approver: () => "once" });
  const { terminal } = createTerminalClient(host.connect({ appId: "app", capabilities: ["terminal"] }).peer);`;

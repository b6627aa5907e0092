import { join } from "node:path";
import { APP_HISTORY_BYTES, HISTORY_BYTES, MAX_STORED_SESSIONS } from "@pstdio/contract";
import type { Logger } from "@pstdio/host";
import { execCapOf, type HistoryCaps, type Store, type StoredSession } from "@pstdio/host/internal";
import { AppCaps } from "./app-caps.ts";
import { ExecFiles } from "./exec-files.ts";
import { readPage } from "./history-reader.ts";
import { HistoryWriter } from "./history-writer.ts";
import { readLastScreen } from "./last-screen.ts";
import { RunningCaps } from "./running-caps.ts";
import { SessionFolders, stillHeld } from "./session-folders.ts";
import type { Summary } from "./summary.ts";
import { readTimeline } from "./timeline-files.ts";

export interface FileStoreOptions {
  caps?: HistoryCaps | undefined;
  logger?: Logger | undefined;
}

/**
 * Stores sessions and their histories in `stateDir/sessions`, which any number of processes may share. The path may be
 * relative.
 */
export function fileStore(stateDir: string, { caps = {}, logger }: FileStoreOptions = {}): Store {
  const { historyBytes = HISTORY_BYTES, appHistoryBytes = APP_HISTORY_BYTES } = caps;
  const folders = new SessionFolders(join(stateDir, "sessions"), logger);
  const execs: ExecFiles = new ExecFiles(join(stateDir, "execs"), execCapOf(appHistoryBytes), logger, (appId, bytes) =>
    appCaps.grew(appId, { bytes }),
  );
  const appCaps = new AppCaps({ folders, execs }, { bytes: appHistoryBytes, sessions: MAX_STORED_SESSIONS }, logger);
  const runningCaps = new RunningCaps(appHistoryBytes);
  const writers = new Map<string, HistoryWriter>();
  const listedExited = new Map<string, Summary>();

  function find(id: string): StoredSession | undefined {
    const summary = writers.get(id)?.summary ?? folders.summary(id);
    // Its files may have been damaged since it was listed.
    if (!summary?.session.exit) listedExited.delete(id);
    return summary?.session;
  }

  return {
    create(facts) {
      const writer: HistoryWriter = new HistoryWriter(facts, {
        folder: folders.pathOf(facts.id),
        cap: Math.min(historyBytes, appHistoryBytes),
        logger,
        onGrowth(bytes) {
          runningCaps.grew(facts.appId, writer);
          appCaps.grew(facts.appId, { bytes });
        },
      });
      writers.set(facts.id, writer);
      appCaps.grew(facts.appId, { sessions: 1 });
      appCaps.enforce(facts.appId);
      return {
        append: (bytes, time) => void writer.append(bytes, time),
        resized: (cols, rows, time) => writer.resized(cols, rows, time),
        record: (entry) => writer.record(entry),
        close(exit, time, closing) {
          writer.close(exit, time, closing);
          runningCaps.ended(facts.appId, writer);
          if (writers.delete(facts.id)) appCaps.enforce(facts.appId);
          return appCaps.checked;
        },
      };
    },
    async list() {
      await appCaps.checked;
      const stored = await folders.summaries(listedExited, (id) => writers.get(id)?.summary);
      // On a full disk, a running session may have no folder yet.
      const running = [...writers.values()].map(({ summary }) => summary);
      return [...new Map([...stored, ...running].map(({ session }) => [session.id, session])).values()];
    },
    find: async (id) => find(id),
    async read(id, since, limits) {
      writers.get(id)?.flush();
      const session = find(id);
      if (!session) return { start: since, entries: [] };
      return readPage(session, folders.pathOf(id), since, limits, (problem) => folders.report(id, problem));
    },
    async timeline(id, since) {
      writers.get(id)?.flush();
      if (!find(id)) return { entries: [], hasLoss: false };
      return readTimeline(id, folders.pathOf(id), since, (problem) => folders.report(id, problem));
    },
    execs,
    lastScreen: async (id) => find(id) && readLastScreen(folders.pathOf(id)),
    noteClear(id, offset) {
      const writer = writers.get(id);
      if (writer) writer.noteClear(offset);
      else folders.noteClear(id, offset);
    },
    watch: (onChange) => folders.watch(onChange),
    async remove(id) {
      if (writers.has(id)) throw stillHeld(id);
      await folders.remove(id);
    },
  };
}

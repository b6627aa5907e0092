import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_COLS, MAX_ROWS } from "@pstdio/contract";
import type { LastScreen } from "@pstdio/host/internal";
import { unlessThrown } from "@pstdio/plumbing/errors";

const FILE = "screen.json";

// The file only saves time. Without it, or if it is damaged, the screen is drawn from the history.

export function writeLastScreen(folder: string, screen: LastScreen, maxBytes: number): void {
  const text = Buffer.from(JSON.stringify(screen));
  try {
    if (text.length <= maxBytes) writeFileSync(join(folder, FILE), text, { mode: 0o600 });
  } catch {
    rmSync(join(folder, FILE), { force: true });
  }
}

export function readLastScreen(folder: string): LastScreen | undefined {
  const { end, cols, rows, snapshot, keptRows } =
    unlessThrown(() => JSON.parse(readFileSync(join(folder, FILE), "utf8"))) ?? {};
  return typeof snapshot === "string" && isSize(cols, rows) ? { end, cols, rows, snapshot, keptRows } : undefined;
}

export function isSize(cols: unknown, rows: unknown): boolean {
  const fits = (side: unknown, most: number): boolean =>
    Number.isInteger(side) && Number(side) >= 1 && Number(side) <= most;
  return fits(cols, MAX_COLS) && fits(rows, MAX_ROWS);
}

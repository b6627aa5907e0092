import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";

/**
 * A folder outside the checkout that `fill` has filled, in this run or an earlier one. It is filled under another
 * name and then renamed, so a run that is interrupted, or one that runs beside this, never sees half of it.
 */
export async function cachedFolder(name, fill) {
  const folder = join(process.env.PSTDIO_TEST_CACHE, name);
  if (existsSync(folder)) return folder;
  mkdirSync(process.env.PSTDIO_TEST_CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}.draft-`);
  try {
    await fill(draft);
    renameSync(draft, folder);
  } catch (error) {
    // If another run finished first, its folder is as good.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

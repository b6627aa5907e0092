import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Gives the whole run a home of its own. Tests start and kill many shells, which must neither wait on the developer's
 * start-up files nor be killed half way through them, nor write to their history.
 */
export default function setUp() {
  const home = mkdtempSync(join(tmpdir(), "pstdio-home-"));
  // Without one, Zsh opens with a menu for new users.
  writeFileSync(join(home, ".zshrc"), "");
  // The tests that install packages still need the developer's registry settings.
  process.env.npm_config_userconfig ??= join(homedir(), ".npmrc");
  process.env.npm_config_cache ??= join(homedir(), ".npm");
  // And what is slow to build or download must outlast the run.
  process.env.PSTDIO_TEST_CACHE ??= join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pstdio-tests");
  process.env.HOME = home;
  delete process.env.ZDOTDIR;
  return () => rmSync(home, { recursive: true, force: true });
}

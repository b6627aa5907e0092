import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { cachedFolder } from "../support/cache.ts";
import { createProject, pack, run } from "../support/installs.ts";
import { systemProgram } from "../support/system.ts";
import { debianPackage } from "./install.ts";

const unshare = systemProgram("unshare");

/** Wine has its own folders compiled in, so the unpacked package is laid over `/usr`, for this run alone. */
const IN_WINE = `set -e
mount -t overlay overlay -o "lowerdir=$2/layer:$1/usr:/usr" /usr
export WINEPREFIX=$2/prefix WINEDEBUG=-all WINEPATH="Z:$3" WINESERVER=/usr/lib/wine/wineserver64
wine=/usr/lib/wine/wine64
$wine wineboot -i >/dev/null 2>&1
$wine winecfg -v win10
# Node cannot use a Unix pipe as its output there.
timeout 240 $wine cmd /c "node local.mjs --wine > out.txt 2>&1 < NUL"`;

/** What Debian's install script does: it gives Wine a copy of MinGW's zlib that is marked as one of its own. */
function addZlib(wine, folder) {
  const library = readFileSync(join(wine, "usr/x86_64-w64-mingw32/lib/zlib1.dll"));
  library.write("Wine builtin DLL".padEnd(32, "\0"), 0x40);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "zlib1.dll"), library);
}

test.skipIf(!unshare)(
  "Windows' Node, under Wine, passes the portable checks and then exits",
  { timeout: 1_200_000 },
  async () => {
    const wine = await debianPackage("wine64");
    const node = await cachedFolder("conda-windows-node", (draft) =>
      run(
        draft,
        "micromamba",
        "create",
        "--yes",
        "--quiet",
        "--prefix",
        join(draft, "env"),
        "--platform",
        "win-64",
        "--channel",
        "conda-forge",
        "nodejs=20",
      ),
    );
    const folder = mkdtempSync(join(tmpdir(), "pstdio-wine-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    addZlib(wine, join(folder, "layer/lib/x86_64-linux-gnu/wine/x86_64-windows"));
    const project = join(folder, "project");
    const tarballs = await pack(folder);
    createProject(project);
    cpSync(join(root, "test/portable/local.mjs"), join(project, "local.mjs"));
    const needed = ["rpc", "contract", "sdk", "host", "host-node"].map((name) => tarballs[`@pstdio/${name}`]);
    await run(project, "npm", "install", "--os=win32", "--cpu=x64", "--ignore-scripts", "--no-audit", ...needed);

    const isolated = ["--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"];
    const failure = await run(
      project,
      unshare,
      ...isolated,
      "sh",
      "-c",
      IN_WINE,
      "sh",
      wine,
      folder,
      join(node, "env"),
    ).then(() => "", String);
    const output = join(project, "out.txt");
    expect((existsSync(output) ? readFileSync(output, "utf8") : "") + failure).toMatch(/^(ok .*\n){6}all hold\n$/);
  },
);

import { readFile, writeFile } from "node:fs/promises";
import { library } from "../../tsup.base.ts";

const BUNDLED = ["@xterm/xterm", "@xterm/addon-fit", "@xterm/addon-search", "@xterm/addon-unicode11"];

async function writeLicences(): Promise<void> {
  const notices = BUNDLED.map(async (name) => `${name}\n\n${await readFile(`node_modules/${name}/LICENSE`, "utf8")}`);
  await writeFile("dist/THIRD-PARTY-LICENSES.txt", (await Promise.all(notices)).join("\n\n"));
}

export default library(
  { terminal: "src/terminal/index.ts", dom: "src/dom/index.ts" },
  {
    // Node cannot import xterm's named exports, so its code is bundled. It is a dependency only for its types.
    noExternal: BUNDLED,
    platform: "browser",
    onSuccess: writeLicences,
  },
);

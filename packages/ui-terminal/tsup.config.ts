import { bundling, library } from "../../tsup.base.ts";

const BUNDLED = ["@xterm/xterm", "@xterm/addon-fit", "@xterm/addon-search", "@xterm/addon-unicode11"];

export default library(
  { terminal: "src/terminal/index.ts", dom: "src/dom/index.ts" },
  {
    // Node cannot import xterm's named exports, so its code is bundled. It is a dependency only for its types.
    ...bundling(BUNDLED),
    platform: "browser",
  },
);

// The tests themselves are in agents/. They run with their agents and the scripted model in a sandbox that has no
// network, an empty environment and an empty home. With RECORD=1 they also renew the recordings and traces that other tests replay.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { root } from "../../scripts/workspace.js";
import { TRACES } from "../support/traces.ts";
import { debianPackage, npmPackages } from "./install.ts";

const PACKAGES = [
  "@anthropic-ai/claude-code@2.1.358",
  "@openai/codex@0.177.3",
  "@google/gemini-cli@0.72.0",
  "opencode-ai@1.19.5",
];
const OLDER = [
  "codex-155@npm:@openai/codex@0.155.1",
  "codex-160@npm:@openai/codex@0.160.1",
  `opencode-linux-${process.arch}@1.17.11`,
];
const PROGRAMS = {
  claude: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  codex: "@openai/codex/bin/codex.js",
  gemini: "@google/gemini-cli/bundle/gemini.js",
  opencode: `opencode-linux-${process.arch}/bin/opencode`,
};

let [bwrap, agents] = [];
beforeAll(async () => {
  bwrap = join(await debianPackage("bubblewrap"), "usr/bin/bwrap");
  agents = await npmPackages("agents", PACKAGES);
});

function sandbox() {
  const env = { PATH: "/private:/usr/bin", HOME: "/sandbox", LANG: "C.UTF-8", NO_COLOR: "1", AGENT_SANDBOX: "1" };
  const recordings = join(root, "packages/host/test/driver/agents/recordings");
  return [
    "--unshare-all --uid 1000 --gid 1000 --die-with-parent --clearenv --proc /proc --dev /dev".split(" "),
    "--ro-bind /usr /usr --tmpfs /tmp --tmpfs /sandbox --chdir /sandbox".split(" "),
    ...["bin", "lib", "lib64"].map((name) => ["--symlink", `usr/${name}`, `/${name}`]),
    ["--ro-bind", root, "/checkout", "--ro-bind", agents, "/agents", "--ro-bind", process.execPath, "/private/node"],
    // First on the PATH, so that an agent which is installed under /usr is never the one that runs.
    ...Object.entries(PROGRAMS).map(([name, path]) => [
      "--symlink",
      `/agents/node_modules/${path}`,
      `/private/${name}`,
    ]),
    ...Object.entries(env).map((variable) => ["--setenv", ...variable]),
    process.env.RECORD ? ["--bind", recordings, "/recordings", "--setenv", "RECORD_TO", "/recordings"] : [],
    process.env.RECORD ? ["--bind", TRACES, "/traces", "--setenv", "RECORD_TRACES_TO", "/traces"] : [],
  ].flat();
}

test.for(["promises", "turns", "orchestrator", "older"])("agents/%s", { timeout: 1_800_000 }, async (file) => {
  const vitest = ["/checkout/node_modules/vitest/vitest.mjs", "run", "--root", "/checkout/test/real/agents", file];
  const readOnly = ["--configLoader", "native", "--no-cache"];
  const older = file === "older" ? ["--ro-bind", await npmPackages("older-agents", OLDER), "/older"] : [];
  const child = spawn(bwrap, [...sandbox(), ...older, "node", ...vitest, ...readOnly], {
    stdio: ["ignore", "inherit", "inherit"],
  });
  expect(await once(child, "close")).toEqual([0, null]);
});

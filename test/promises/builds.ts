import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { nodeProcess } from "../../packages/host-node/test/support/background.ts";
import { readManifest, root } from "../../scripts/workspace.js";
import { cachedFolder } from "../support/cache.ts";
import { run } from "../support/installs.ts";
import { extractRelease, RELEASED_COMMIT } from "./release.ts";

/** A built checkout. `load` is Node's own `require`, since vitest would lead an import back to today's source. */
const buildIn = (folder) => ({ folder, load: createRequire(join(folder, "package.json")) });

/** This checkout, as it was last built. */
export const currentBuild = buildIn(root);

/** The released commit. Its first build takes a minute, the git history and the registry, so it is for the soak. */
export async function releasedBuild() {
  const folder = await cachedFolder(`released-${RELEASED_COMMIT}`, async (draft) => {
    await extractRelease(draft);
    const pnpm = (...args) => run(draft, "npx", "--yes", readManifest(draft).packageManager, ...args);
    await pnpm("install", "--frozen-lockfile");
    await pnpm("run", "bundle");
  });
  return buildIn(folder);
}

/**
 * A build's host in a process of its own, serving on loopback until the test ends. `options` are those of
 * `createNodeHost` that fit in JSON. A guest with `background` makes it start that build's keeper in `stateDir`.
 */
export async function startHost(build, options = {}) {
  const script = fileURLToPath(new URL("host.mjs", import.meta.url));
  const secret = randomUUID();
  const { child, closed, line, crash } = nodeProcess([script, build.folder, JSON.stringify(options)]);
  child.stdin.write(`${secret}\n`);
  async function quit() {
    child.stdin.end();
    await closed;
  }
  onTestFinished(quit);
  const url = await line();

  /** A build's terminal client on a WebSocket, as a guest with this grant. */
  function connect({ load }, grant) {
    const token = `${secret}.${Buffer.from(JSON.stringify(grant)).toString("base64url")}`;
    const peer = load("@pstdio/sdk").connectToServer(url, { token, WebSocket });
    onTestFinished(() => peer.close());
    const { terminal, approvals } = load("@pstdio/sdk/terminal").createTerminalClient(peer);
    return { terminal, approvals };
  }
  return { connect, quit, crash };
}

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { packages, root, version } from "../../scripts/workspace.js";
import { run } from "../support/installs.ts";
import { scale } from "../support/system.ts";

/** A registry on loopback that has no packages, and the methods of the requests that it has had. */
async function emptyRegistry() {
  const methods = new Set();
  const server = createServer((request, response) => {
    methods.add(request.method);
    response.writeHead(404, { "content-type": "application/json" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, methods };
}

// A build would rewrite files that other tests are reading.
const release = (url, ...flags) =>
  run(root, process.execPath, "scripts/release.js", "--skip-build", "--registry", url, ...flags);

// It starts npm once for each package, which is too slow for the ordinary run.
test.runIf(scale(false, true))("a dry run packs every package, and neither sends nor changes anything", async () => {
  const { url, methods } = await emptyRegistry();
  const repository = () => Promise.all([run(root, "git", "status", "--porcelain"), run(root, "git", "tag")]);
  const before = await repository();
  const { stdout } = await release(url, "--dry-run");
  const published = [...stdout.matchAll(/^\+ (\S+)$/gm)].map(([, name]) => name);
  expect(published.sort()).toEqual(packages.map(({ manifest }) => `${manifest.name}@${version}`).sort());
  expect([...methods]).toEqual(["GET"]);
  expect(await repository()).toEqual(before);
});

test.for([
  ["a mistyped --dry-run", ["--dryrun"], "Unknown option '--dryrun'"],
  ["a real release that would skip the build", [], "--skip-build is only for a dry run"],
])("%s is refused before the registry is asked anything", async ([, flags, message]) => {
  const { url, methods } = await emptyRegistry();
  await expect(release(url, ...flags)).rejects.toThrow(message);
  expect([...methods]).toEqual([]);
});

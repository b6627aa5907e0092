import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const root = new URL("../../", import.meta.url);
const manifests = readdirSync(new URL("packages", root)).map((folder) => ({
  folder: new URL(`packages/${folder}/`, root),
  ...JSON.parse(readFileSync(new URL(`packages/${folder}/package.json`, root), "utf8")),
}));

/** The Kubernetes client is only an ES module, so CommonJS can load this entry only where Node can require one. */
const WITH_ESM_PEER = "@pstdio/host-node/kubernetes";

/** These work only inside a test runner, where they have tests of their own. */
const FOR_TEST_RUNNERS = ["@pstdio/host-node/vitest", "@pstdio/ui/jsdom"];

const libraries = manifests
  .map(({ name, folder, exports = {} }) => {
    const entries = Object.keys(exports).filter((subpath) => exports[subpath].import);
    const specifiers = entries.map((subpath) => name + subpath.slice(1));
    return {
      name,
      folder,
      specifiers: specifiers.filter((specifier) => ![WITH_ESM_PEER, ...FOR_TEST_RUNNERS].includes(specifier)),
    };
  })
  .filter(({ specifiers }) => specifiers.length > 0)
  .concat({
    name: WITH_ESM_PEER,
    folder: new URL("packages/host-node/", root),
    specifiers: [WITH_ESM_PEER],
    hasEsmPeer: true,
  });

test.each(libraries)(
  "$name loads under plain node, with the same names as ESM and as CommonJS",
  async ({ folder, specifiers, hasEsmPeer }) => {
    const names = async (type, load) => {
      const source = `Promise.all(${JSON.stringify(specifiers)}.map((specifier) => ${load}(specifier)))
      .then((modules) => console.log(JSON.stringify(modules.map((module) => Object.keys(module).sort()))))`;
      // Early releases of Node 20 cannot require an ES module, so the CommonJS build must not.
      const flags = process.features.require_module && !hasEsmPeer ? ["--no-experimental-require-module"] : [];
      const { stdout } = await promisify(execFile)(process.execPath, [...flags, `--input-type=${type}`, "-e", source], {
        cwd: folder,
      });
      return JSON.parse(stdout);
    };
    const [imported, required] = await Promise.all([names("module", "import"), names("commonjs", "require")]);
    expect(required).toEqual(imported);
    expect(imported.every((exported) => exported.length > 0)).toBe(true);
  },
);

test.each(manifests)("$name's build imports no private package", ({ folder }) => {
  const dist = new URL("dist/", folder);
  const files = readdirSync(dist, { recursive: true }).filter((file) => /\.c?[jt]s$/.test(file));
  const importsPrivate = /(?:from ?|import\(|require\()["']@pstdio\/(?:plumbing|terminal-rules)/;
  expect(files).not.toEqual([]);
  expect(files.filter((file) => importsPrivate.test(readFileSync(new URL(file, dist), "utf8")))).toEqual([]);
});

// Each test copies the built packages, and has a process of its own run them as a user's app would.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  cpSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { assemble } from "../../../../scripts/single-package/layout.js";
import { root as workspace } from "../../../../scripts/workspace.js";
import { tempFolder } from "../support/local-sessions.ts";
import { bwrap, descendantsOf, isRunning } from "../support/sandboxes.ts";

const hostNode = join(workspace, "packages/host-node");

/** Installs a package and its dependencies in `project`, flat as npm does or linked from a store as pnpm does. */
function install(source, project, layout, linkedFrom = join(project, "node_modules")) {
  const { name, dependencies, optionalDependencies } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  const modules = join(
    project,
    "node_modules",
    layout === "pnpm" ? `.pnpm/${name.replace("/", "+")}/node_modules` : "",
  );
  const target = join(modules, name);
  if (layout === "pnpm") {
    const link = join(linkedFrom, name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(relative(dirname(link), target), link);
  }
  if (existsSync(target)) return;
  const filter = (path) =>
    !/^(node_modules|test|third_party|deps)$|win32|darwin|\.(map|[cm]?ts)$/.test(relative(source, path));
  cpSync(source, target, { recursive: true, filter });
  for (const each of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const found = ["node_modules", "..", "../.."].map((place) => join(source, place, each)).find(existsSync);
    if (found) install(realpathSync(found), project, layout, modules);
  }
}

const script = (body, prefix = "@pstdio") => `
  const { localTerminal } = require("${prefix}/host-node");
  const { sandboxProvider } = require("${prefix}/host-node/sandbox");
  const terminal = localTerminal({ provider: sandboxProvider({ root: process.argv[1] }) });
  (async () => { ${body} })();`;

/** Those of the lines that succeed. The host disposes of nothing, so it also shows that an idle sandbox lets it exit. */
async function working(lines, { cwd, root = cwd, home = tempFolder(), command = [process.execPath], prefix }) {
  const body = `for (const line of ${JSON.stringify(lines)}) if ((await terminal.exec(line)).exitCode === 0) console.log(line);`;
  const args = [...command.slice(1), "-e", script(body, prefix), root];
  const { stdout } = await promisify(execFile)(command[0], args, { cwd, env: { HOME: home, PATH: "/usr/bin:/bin" } });
  return stdout.split("\n").filter(Boolean);
}

describe.skipIf(!bwrap)("a sandbox", () => {
  test.each(["npm", "pnpm"])("cannot change or shadow a pstdio that %s installed inside root", async (layout) => {
    const root = tempFolder();
    const cwd = join(root, "tools/app");
    install(hostNode, cwd, layout);
    const koffi = layout === "npm" ? "koffi" : ".pnpm/koffi/node_modules/koffi";
    const modules = "tools/app/node_modules";
    const allowed = [
      "touch file tools/app/file",
      "touch node_modules/.vite/file",
      `cat ${modules}/${koffi}/package.json`,
    ];
    const refused = [
      `touch ${modules}/@pstdio/host-node/dist/index.cjs`,
      `touch ${modules}/${koffi}/package.json`,
      `rm -r ${modules}/@pstdio/host-node`,
      ...[`${modules}/@pstdio`, modules, "tools/app", "tools"].map((folder) => `mv ${folder} ${folder}.old`),
      // `ws` loads this package if it can find it.
      ...[modules, "tools/node_modules", "node_modules"].map((folder) => `mkdir -p ${folder}/bufferutil`),
    ];
    expect(await working([...allowed, ...refused], { cwd, root })).toEqual(allowed);
  });

  test("works with Node and a pnpm store under the home, and shows no more of it", async () => {
    const home = tempFolder();
    const [cwd, root, node] = [join(home, ".local/share/pnpm"), join(home, "project"), join(home, ".local/bin/node")];
    install(hostNode, cwd, "pnpm");
    for (const folder of [root, dirname(node)]) mkdirSync(folder);
    copyFileSync(process.execPath, node);
    const secrets = ["key", ".local/key", ".local/bin/key", ".local/share/pnpm/key"].map((path) => join(home, path));
    for (const path of secrets) copyFileSync(join(hostNode, "LICENSE"), path);
    const allowed = [`${node} -v`, "mkdir -p node_modules/left-pad"];
    const lines = [...allowed, `touch ${node}`, ...secrets.map((path) => `cat ${path}`)];
    expect(await working(lines, { cwd, root, home, command: [node] })).toEqual(allowed);
  });

  test("holds a Node inside root in place, and follows no link that a program puts beside it", async () => {
    const [root, outside] = [tempFolder(), tempFolder()];
    const node = join(root, "env/bin/node");
    mkdirSync(dirname(node), { recursive: true });
    copyFileSync(process.execPath, node);
    const host = { cwd: hostNode, root, command: [node] };
    const plant = `ln -s ${outside} env/bin/npm`;
    expect(await working([plant, "rm env/bin/node", "mv env old"], host)).toEqual([plant]);
    expect(await working(["true", `ls ${outside}`], host)).toEqual(["true"]);
  });

  test("cannot write to pstdio's dependencies through the project's hard links to them", async () => {
    const [cwd, root] = [tempFolder(), tempFolder()];
    install(hostNode, cwd, "pnpm");
    const file = "node_modules/.pnpm/ws/node_modules/ws/index.js";
    mkdirSync(dirname(join(root, file)), { recursive: true });
    linkSync(join(cwd, file), join(root, file));
    expect(await working([`cat ${file}`, `touch ${file}`], { cwd, root })).toEqual([`cat ${file}`]);
  });

  test("works from the single package that git installs", async () => {
    const cwd = tempFolder();
    const target = join(cwd, "node_modules/pstdio");
    assemble(target);
    copyFileSync(join(workspace, "package.json"), join(target, "package.json"));
    for (const [owner, names] of Object.entries({
      "host-node": ["comlink", "koffi", "node-pty", "shlex", "ws"],
      rpc: ["@msgpack/msgpack", "base64-js"],
    })) {
      for (const name of names)
        install(realpathSync(join(workspace, "packages", owner, "node_modules", name)), cwd, "npm");
    }
    const lines = ["touch file", "touch node_modules/pstdio/dist/cli/dist/bin.js"];
    expect(await working(lines, { cwd, prefix: "pstdio" })).toEqual(["touch file"]);
    expect(await working(["touch file"], { cwd, root: tempFolder(), prefix: "pstdio" })).toEqual(["touch file"]);
  });

  test("is unavailable where user namespaces are forbidden, and runs nothing", async () => {
    const root = tempFolder();
    const command = [bwrap, "--unshare-user", "--disable-userns", "--dev-bind", "/", "/", process.execPath];
    const stderr = expect.stringMatching(
      /could not start \((bwrap|unshare): .*user namespaces[\s\S]*code: 'unavailable'/,
    );
    await expect(working([`touch ${root}/ran`], { cwd: hostNode, root, command })).rejects.toMatchObject({ stderr });
    expect(existsSync(join(root, "ran"))).toBe(false);
  });

  test("leaves nothing running when its host is killed", async () => {
    const root = tempFolder();
    const line = `trap "" HUP TERM; setsid sleep 1000 & echo up; sleep 1000`;
    const body = `const sh = await terminal.spawn("sh", { args: ["-c", '${line}'] });
      await sh.waitFor({ text: "up" });
      console.log("up");`;
    const host = spawn(process.execPath, ["-e", script(body), root], {
      cwd: hostNode,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void host.kill("SIGKILL"));
    await once(host.stdout, "data");
    const started = descendantsOf(host.pid);
    expect(started.length).toBeGreaterThan(3);
    // A stopped adapter cannot notice that its input has ended, so only the kernel can end the sandbox.
    process.kill(started[1], "SIGSTOP");
    host.kill("SIGKILL");
    await expect.poll(() => started.filter(isRunning)).toEqual([]);
  });
});

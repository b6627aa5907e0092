import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { hostOn, hostSource, nodeProcess, packageFolder, stateFolder } from "../support/background.ts";
import { tempFolder } from "../support/local-sessions.ts";

const formats = [
  {
    format: "esm",
    extension: "mjs",
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
  },
  {
    format: "cjs",
    extension: "cjs",
  },
];

test.each(formats)(
  "the host, keeper and screen worker run from an $format bundle",
  async ({ extension, ...options }) => {
    const [stateDir, outdir] = [stateFolder(), tempFolder()];
    const common = { ...options, bundle: true, platform: "node", absWorkingDir: packageFolder, logLevel: "silent" };
    const contents = hostSource(
      stateDir,
      `const handle = await terminal.spawn("sh", { args: ["-c", "echo bundled; read line"] });
    await handle.waitFor({ text: "bundled" });
    const foreground = host.connect({ appId: "other", capabilities: ["terminal"], terminalCommandPrefixes: ["sh"] });
    const local = await createTerminalClient(foreground.peer).terminal.spawn("sh", { args: ["-c", "echo local; read line"] });
    await local.waitFor({ text: "local" });
    console.log(handle.id);
    await host.dispose();`,
      `keeper: { script: ${JSON.stringify(join(outdir, `keeper.${extension}`))} },
    screenWorker: ${JSON.stringify(join(outdir, `screen-worker.${extension}`))}`,
    );
    await build({
      ...common,
      stdin: { contents, resolveDir: packageFolder },
      outfile: join(outdir, `main.${extension}`),
    });
    await build({
      ...common,
      entryPoints: { keeper: "@pstdio/host-node/keeper", "screen-worker": "@pstdio/host-node/screen-worker" },
      outdir,
      outExtension: { ".js": `.${extension}` },
    });
    mkdirSync(join(outdir, "node_modules"));
    for (const native of ["koffi", "node-pty"])
      symlinkSync(realpathSync(join(packageFolder, "node_modules", native)), join(outdir, "node_modules", native));

    const host = nodeProcess([`main.${extension}`], { cwd: outdir, env: { PATH: process.env.PATH } });
    const id = await host.line();
    expect(await host.closed).toEqual([0, null]);
    const handle = await hostOn(stateDir).terminal.reattachSession(id);
    expect(JSON.stringify(await handle.getScreen())).toContain("bundled");
  },
);

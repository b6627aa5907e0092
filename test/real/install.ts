import { createHash } from "node:crypto";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedFolder } from "../support/cache.ts";
import { run } from "../support/installs.ts";

/**
 * The folder in which a Debian package is unpacked, as it would be in `/`, with those of its dependencies that the
 * machine lacks. This needs no root and changes nothing on the machine.
 */
export function debianPackage(name) {
  return cachedFolder(`debian-${name}`, async (folder) => {
    const explain = (cause) => {
      throw new Error(`Cannot download Debian's ${name}. If this is Debian, run apt-get update`, { cause });
    };
    const plan = await run(folder, "apt-get", "install", "--simulate", "--no-install-recommends", name).catch(explain);
    const names = new Set([name, ...(plan.stdout.match(/(?<=^Inst )\S+/gm) ?? [])]);
    await run(folder, "apt-get", "download", ...names).catch(explain);
    for (const archive of readdirSync(folder)) {
      await run(folder, "dpkg-deb", "--extract", archive, ".");
      rmSync(join(folder, archive));
    }
  });
}

/** The `bin` folder of conda-forge packages, such as `bash=5.0`, installed with what they depend on. */
export async function condaPackage(...specs) {
  const name = `conda-${specs.join().replace(/\W/g, "-")}`;
  // An environment holds its own path, so it cannot be filled under one name and used under another.
  const folder = join(process.env.PSTDIO_TEST_CACHE, name);
  await cachedFolder(`${name}.done`, (draft) =>
    run(draft, "micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", ...specs),
  );
  return join(folder, "bin");
}

/** A folder with these npm packages in its `node_modules`. Their install scripts are not run. */
export function npmPackages(name, specs) {
  const digest = createHash("sha256").update(specs.join()).digest("hex").slice(0, 8);
  return cachedFolder(`npm-${name}-${digest}`, async (folder) => {
    writeFileSync(join(folder, "package.json"), '{ "private": true }');
    await run(folder, "npm", "install", "--ignore-scripts", "--no-audit", ...specs);
  });
}

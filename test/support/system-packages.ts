import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const packages = readFileSync(new URL("../system-packages.txt", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => /^\w/.test(line))
  .map((line) => line.trim().split(/ {2,}/))
  .map(([name, files, tests]) => ({ name, files: files.split(" "), tests }));

/** The package that holds a program or a library. */
export function packageOf(file) {
  const found = packages.find(({ files }) => files.includes(file));
  if (!found) throw new Error(`Add ${file} to test/system-packages.txt, so that CI installs it`);
  return found.name;
}

/** The command that installs these packages. Those of conda-forge go in a folder that then has to be on PATH. */
export function installCommand(names) {
  const [conda, debian] = [true, false].map((is) => names.filter((name) => name.includes("::") === is).join(" "));
  const apt = `${process.getuid?.() === 0 ? "" : "sudo "}apt-get install ${debian}`;
  const mamba = `micromamba create -p ~/pstdio-tools -c conda-forge ${conda} && PATH=$PATH:~/pstdio-tools/bin`;
  return [debian && apt, conda && mamba].filter(Boolean).join(" && ");
}

/** Puts a package on the list that ends the run. Tests run in many processes, so the list is a folder. */
export function noteMissing(debianPackage) {
  writeFileSync(join(process.env.PSTDIO_MISSING_PACKAGES, debianPackage), "");
}

/** Vitest's global set-up: ends the run with what was skipped, and the command that installs it. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "pstdio-missing-"));
  process.env.PSTDIO_MISSING_PACKAGES = folder;
  return () => {
    const noted = readdirSync(folder);
    rmSync(folder, { recursive: true });
    const missing = packages.filter(({ name }) => noted.includes(name));
    if (missing.length === 0) return;
    const names = missing.map(({ name }) => name);
    const width = Math.max(...names.map((name) => name.length));
    const rows = missing.map(({ name, tests }) => `  ${name.padEnd(width)}  ${tests}`);
    console.log(
      `Skipped, because a package is missing:\n${rows.join("\n")}\nOn Debian, run: ${installCommand(names)}\n`,
    );
  };
}

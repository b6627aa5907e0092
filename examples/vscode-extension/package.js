import { execSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { buildExtension } from "./build.js";

const target = `${process.platform}-${process.arch}`;
const folder = fileURLToPath(new URL("dist/extension", import.meta.url));
const vsix = `pstdio-shell-${target}.vsix`;

await buildExtension(folder, target);
const flags = `--target ${target} --no-dependencies --allow-missing-repository --out ../${vsix}`;
execSync(`npx --yes @vscode/vsce@3 package ${flags}`, { cwd: folder, stdio: "inherit" });
console.log(`Install it with: code --install-extension dist/${vsix}`);

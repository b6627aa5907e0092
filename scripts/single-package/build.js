// Builds the single package in the root's `dist`, starting from a clone that has nothing installed.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readManifest, root } from "../workspace.js";
import { assemble } from "./layout.js";

// npm passes on the flags of the user's install, such as --global or --omit=dev, which would break the one below.
const { npm_config_global, npm_config_location, npm_config_omit, NODE_ENV, ...inherited } = process.env;
const options = { cwd: root, stdio: ["ignore", 2, 2], env: { ...inherited, TURBO_TELEMETRY_DISABLED: "1" } };
const pnpm = (words) => execSync(`npx --yes ${readManifest(root).packageManager} ${words}`, options);

pnpm("install --no-frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false");
pnpm('run build "--filter=./packages/*"');
rmSync(join(root, "dist"), { recursive: true, force: true });
assemble(root);

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { derivedFields } from "./root-manifest.js";
import { readManifest, root } from "./workspace.js";

const manifest = { ...readManifest(root), ...derivedFields() };
writeFileSync(join(root, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

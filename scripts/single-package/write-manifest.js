// `npm run manifest`: brings the root's package.json into line with those of the packages.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readManifest, root } from "../workspace.js";
import { derivedFields } from "./layout.js";

const manifest = { ...readManifest(root), ...derivedFields() };
writeFileSync(join(root, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

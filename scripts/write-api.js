import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { apiReports } from "./api-report.js";
import { root } from "./workspace.js";

const reports = apiReports();
const folder = join(root, "api");
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, text] of Object.entries(reports)) writeFileSync(join(folder, name), text);

// Run at a release: every name that is public now is promised from then on.
import { readFileSync, writeFileSync } from "node:fs";
import { breaches, writeList } from "./names/list.js";
import { publicNames, releasedNamesFile } from "./names/public-names.js";

const names = await publicNames();
const broken = breaches(readFileSync(releasedNamesFile, "utf8"), names);
if (broken.length > 0) {
  console.error(`Nothing was written, because this release would break an earlier one:\n${broken.join("\n")}`);
  process.exit(1);
}
writeFileSync(releasedNamesFile, writeList(names));

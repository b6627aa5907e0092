// `npm run release-names`: records every name that is public now, so that no later release can drop one.
import { readFileSync, writeFileSync } from "node:fs";
import { sourceProgram } from "../source-program.js";
import { breaches, writeList } from "./list.js";
import { publicNames, releasedNamesFile } from "./public-names.js";

const names = await publicNames(sourceProgram());
const broken = breaches(readFileSync(releasedNamesFile, "utf8"), names);
if (broken.length > 0) {
  console.error(`Nothing was written, because this release would break an earlier one:\n${broken.join("\n")}`);
  process.exit(1);
}
writeFileSync(releasedNamesFile, writeList(names));
